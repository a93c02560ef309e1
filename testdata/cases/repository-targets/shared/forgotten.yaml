apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata: {name: large, namespace: shop}
spec:
  template:
    spec:
      template: node
      network:
        devices:
          - {networkName: servers, dhcp4: true}
