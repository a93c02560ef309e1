apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: edge
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: edge}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeCluster, name: edge}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: edge
spec:
  replicas: 3
  version: v1.33.4
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: edge}
  kubeadmConfigSpec:
    clusterConfiguration:
      dns: {imageTag: v1.12.1}
    initConfiguration:
      skipPhases: [preflight]
    joinConfiguration:
      skipPhases: [control-plane-join/mark-control-plane]
    files:
      - path: /etc/motd
        content: Welcome
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: edge-apps
spec:
  clusterName: edge
  replicas: 4
  selector:
    matchLabels: {pool: apps}
  template:
    metadata:
      labels: {pool: apps}
    spec:
      clusterName: edge
      version: v1.33.4
      bootstrap: {dataSecretName: edge-apps}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: small}
