provider-versions: {aws: "2.11", vsphere: v1.15.3, gcp: "1.2"}
