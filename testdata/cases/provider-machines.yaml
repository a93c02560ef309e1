apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: harbour
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: harbour}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VultrCluster, name: harbour}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: harbour
spec:
  version: v1.34.1 # warning machine-image: named for 1.33
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: harbour}
  kubeadmConfigSpec:
    initConfiguration:
      nodeRegistration: # warning provider-id: the provider of VultrCluster sets none
        criSocket: unix:///run/containerd/containerd.sock
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AcmeMachineTemplate
metadata:
  name: harbour
spec:
  template:
    spec:
      image: flatcar-4230.2.1-kube-v1.33.4 # warning machine-image: boots from Ignition
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: cranes
spec:
  clusterName: harbour
  template:
    spec:
      clusterName: harbour
      version: v1.34.1
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: cranes}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: cranes}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: cranes
spec:
  template:
    spec:
      preKubeadmCommands: [apt-get install -y kubelet kubeadm]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AcmeMachineTemplate
metadata:
  name: cranes
spec:
  template:
    spec:
      image: ubuntu-kube-v1.30.2
