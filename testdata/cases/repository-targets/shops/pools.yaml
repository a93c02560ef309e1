apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: a, namespace: shop}
spec:
  clusterName: till
  replicas: 1
  selector: {}
  template:
    spec:
      clusterName: till
      bootstrap: {dataSecretName: boot}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: large}  # warning missing-target: nothing applies
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: b, namespace: shop}
spec:
  clusterName: till
  replicas: 1
  selector: {}
  template:
    spec:
      clusterName: till
      bootstrap: {dataSecretName: boot}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: small-13}  # warning missing-target: `small-debian-13`
