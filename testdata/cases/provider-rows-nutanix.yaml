# args: --provider-version nutanix=1.10
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: NutanixCluster
metadata: {name: domains}
spec:
  prismCentral: {address: "https://prism.harbour.test", port: 9440, credentialRef: {kind: Secret, name: keys}} # error provider-rule: `address` is not a host name or an IP address
  controlPlaneFailureDomains: [{name: north}] # error provider-rule: `failureDomains` and `controlPlaneFailureDomains` are both
  failureDomains:
    - name: north
      controlPlane: true
      cluster: {type: name, name: north}
      subnets:
        - {type: name, uuid: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03} # error provider-rule: `name` is not set; error provider-rule: `uuid` is set
        - {type: uuid, name: main} # error provider-rule: `uuid` is not set; error provider-rule: `name` is set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: NutanixMachine
metadata: {name: no-image}
spec: # error provider-rule: none of `image` or `imageLookup` is set
  memorySize: 8Gi
  systemDiskSize: 40Gi
  vcpuSockets: 2
  vcpusPerSocket: 1
  subnet:
    - {type: name, uuid: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03} # error provider-rule: `name` is not set; error provider-rule: `uuid` is set
    - {type: uuid, name: main} # error provider-rule: `uuid` is not set; error provider-rule: `name` is set
    - {type: name, name: main} # error provider-rule: two items of `subnet` have the same `name`
    - {type: uuid, uuid: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03} # error provider-rule: two items of `subnet` have the same `uuid`
  dataDisks:
    - {diskSize: 20Gi, dataSource: {type: name, uuid: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03}} # error provider-rule: `name` is not set; error provider-rule: `uuid` is set
    - {diskSize: 20Gi, dataSource: {type: uuid, name: logs}} # error provider-rule: `uuid` is not set; error provider-rule: `name` is set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: NutanixMachine
metadata: {name: two-images}
spec:
  memorySize: 8Gi
  systemDiskSize: 40Gi
  vcpuSockets: 2
  vcpusPerSocket: 1
  image: {type: name, name: node}
  imageLookup: {baseOS: ubuntu} # error provider-rule: `image` and `imageLookup` are both set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: NutanixFailureDomain
metadata: {name: north}
spec:
  prismElementCluster: {type: name, name: north}
  subnets:
    - {type: name, uuid: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03} # error provider-rule: `name` is not set; error provider-rule: `uuid` is set
    - {type: uuid, name: main} # error provider-rule: `uuid` is not set; error provider-rule: `name` is set
    - {type: name, name: main} # error provider-rule: two items of `subnets` have the same `name`
    - {type: uuid, uuid: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03} # error provider-rule: two items of `subnets` have the same `uuid`
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: NutanixVirtualHADomain
metadata: {name: by-name}
spec:
  metroRef: {} # error provider-rule: `name` is not set
  protectionPolicy: {type: name, uuid: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03} # error provider-rule: `name` is not set; error provider-rule: `uuid` is set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: NutanixVirtualHADomain
metadata: {name: by-uuid}
spec:
  metroRef: {name: metro}
  protectionPolicy: {type: uuid, name: daily} # error provider-rule: `uuid` is not set; error provider-rule: `name` is set
---
apiVersion: ipam.cluster.x-k8s.io/v1alpha1
kind: NutanixIPPool
metadata: {name: no-bundle}
spec:
  subnet: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03
  prismCentral:
    address: prism.harbour.test
    credentialsSecretRef: {name: keys}
    additionalTrustBundle: {} # error provider-rule: none of `trustBundleConfigMapRef` or `trustBundleData` is
---
apiVersion: ipam.cluster.x-k8s.io/v1alpha1
kind: NutanixIPPool
metadata: {name: two-bundles}
spec:
  subnet: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03
  prismCentral:
    address: prism.harbour.test
    credentialsSecretRef: {name: keys}
    additionalTrustBundle: {trustBundleConfigMapRef: {name: ca}, trustBundleData: YQ==} # error provider-rule: `trustBundleConfigMapRef` and `trustBundleData` are both set
