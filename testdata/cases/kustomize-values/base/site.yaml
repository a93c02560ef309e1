apiVersion: example.com/v1
kind: Site
metadata:
  name: site
  annotations: {config.kubernetes.io/local-config: "true"}
spec:
  count: "4" # error etcd-quorum
  version: v1.34.2
  servers: [ntp1.example.com, ntp2.example.com]
  zones:
    - {name: first, region: north}
