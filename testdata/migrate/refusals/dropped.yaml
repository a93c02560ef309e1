apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: silent
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: silent}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata:
  name: silent
spec:
  version: v1.33.4
  machineTemplate:
    infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AcmeMachineTemplate, name: one}
  kubeadmConfigSpec:
    clusterConfiguration:
      networking: {podSubnet: 10.244.0.0/16} # left: the Cluster does not state it
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: renamed
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: renamed}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata:
  name: renamed
spec:
  version: v1.33.4
  machineTemplate:
    infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AcmeMachineTemplate, name: one}
  kubeadmConfigSpec:
    clusterConfiguration:
      clusterName: other # left: the Cluster states another value
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata:
  name: alone
spec:
  version: v1.33.4
  machineTemplate:
    infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AcmeMachineTemplate, name: one}
  kubeadmConfigSpec:
    clusterConfiguration:
      networking: {dnsDomain: edge.local} # left: the Cluster is not among the inputs
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata:
  name: versions
spec:
  version: v1.33.4
  machineTemplate:
    infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AcmeMachineTemplate, name: one}
  kubeadmConfigSpec:
    clusterConfiguration:
      kubernetesVersion: v1.33.1 # left: states another version
