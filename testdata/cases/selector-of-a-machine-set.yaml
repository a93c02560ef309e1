apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: cranes
spec:
  clusterName: harbour
  selector:
    matchLabels: &own {cluster.x-k8s.io/cluster-name: harbour}
  template:
    metadata: {labels: *own}
    spec:
      clusterName: harbour
      version: v1.34.1
      bootstrap:
        dataSecretName: cranes
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: cranes}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata:
  name: tugs
spec:
  clusterName: harbour
  selector: # warning selector-ownership: every machine of the cluster
    matchLabels: &own {cluster.x-k8s.io/cluster-name: harbour}
  template:
    metadata: {labels: *own}
    spec:
      clusterName: harbour
      version: v1.34.1
      bootstrap:
        dataSecretName: tugs
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: tugs}
