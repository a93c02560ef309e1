# args: --previous previous.yaml
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: jumps
spec:
  version: v1.34.1 # error version-change: skips a minor
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: goes-back
spec:
  version: v1.32.4 # warning version-change: back to 1.32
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
    version: v1.33.3 # error version-change: cannot go down
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: jumps-in-unseen-class
spec:
  topology:
    classRef: {name: elsewhere}
    version: v1.34.1 # warning version-change: skips a minor
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: hook-pending
  annotations: {runtime.cluster.x-k8s.io/pending-hooks: AfterClusterUpgrade}
spec:
  topology:
    classRef: {name: elsewhere}
    version: v1.33.4 # error version-change: still pending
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
        imageTag: v1.11.3 # error coredns-upgrade: cannot go down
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
        imageTag: v1.11.2 # error coredns-upgrade: cannot migrate a Corefile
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
        imageTag: v1.30.0 # warning coredns-upgrade: cannot migrate a Corefile
