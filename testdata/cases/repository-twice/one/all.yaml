apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: north
  namespace: shop
spec:
  topology:
    classRef: {name: basic}
    version: v1.33.2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata: {name: small, namespace: shop}
spec:
  template:
    spec:
      template: node
      network:
        devices:
          - {networkName: servers, dhcp4: true}
