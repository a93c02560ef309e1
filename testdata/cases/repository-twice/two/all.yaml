apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata: {name: small, namespace: shop}  # warning applied-twice: undoes
spec:
  template:
    spec:
      template: node
      network:
        devices:
          - {networkName: tills, dhcp4: true}
