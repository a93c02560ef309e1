apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: edge
spec:
  replicas: 2
  machineTemplate:
    spec:
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: DockerMachineTemplate
        name: edge
  kubeadmConfigSpec:
    preKubeadmCommands: [swapoff -a]
    verbosty: 2 # error unknown-field
    clusterConfiguration:
      certificatesDir: pki # error kubeadm-path
