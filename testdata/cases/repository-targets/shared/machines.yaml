apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata: {name: small-debian-13, namespace: shop}
spec:
  template:
    spec:
      template: node
      network:
        devices:
          - {networkName: servers, dhcp4: true}
---
apiVersion: ipam.cluster.x-k8s.io/v1alpha2
kind: GlobalInClusterIPPool
metadata: {name: tills}
spec:
  addresses: [10.8.0.10-10.8.0.90]
  prefix: 24
