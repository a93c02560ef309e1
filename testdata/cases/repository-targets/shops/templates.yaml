apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata: {name: static, namespace: shop}
spec:
  template:
    spec:
      template: node
      network:
        devices:
          - {networkName: servers, addressesFromPools: [{apiGroup: ipam.cluster.x-k8s.io, kind: InClusterIPPool, name: tills}]}  # warning missing-target: write `kind: GlobalInClusterIPPool`
