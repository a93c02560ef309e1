---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: jumps
spec:
  version: v1.32.4
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: goes-back
spec:
  version: v1.33.4
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: goes-down
spec:
  topology:
    classRef: {name: elsewhere}
    version: v1.33.4
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: jumps-in-unseen-class
spec:
  topology:
    classRef: {name: elsewhere}
    version: v1.32.4
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: hook-pending
  annotations: {runtime.cluster.x-k8s.io/pending-hooks: AfterClusterUpgrade}
spec:
  topology:
    classRef: {name: elsewhere}
    version: v1.33.3
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: coredns-down
spec:
  version: v1.33.4
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      dns:
        imageTag: v1.12.1
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: coredns-unknown
spec:
  version: v1.33.4
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      dns:
        imageTag: v1.11.1
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: coredns-newer
spec:
  version: v1.33.4
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      dns:
        imageTag: v1.12.1
