apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: north
  uid: a
spec:
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerCluster, name: any}
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: north}
status:
  initialization:
    controlPlaneInitialized: true # warning control-plane-without-node: no control plane Machine has a node
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: north
  uid: b
spec:
  version: v1.33.4
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
status:
  version: v1.33.1
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata:
  name: grows
spec:
  clusterName: north
  replicas: 3 # warning scale-up-blocked: is being upgraded
  selector:
    matchLabels: {pool: grows}
  template:
    metadata:
      labels: {pool: grows}
    spec:
      clusterName: north
      version: v1.33.4
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: workers}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
status:
  replicas: 1
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: first
  uid: c
  labels: {cluster.x-k8s.io/control-plane: ""}
spec:
  clusterName: north
  bootstrap: {dataSecretName: first}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachine, name: nodes}
