apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: edge
spec:
  replicas: 4 # error etcd-quorum
  rolout: {} # error unknown-field
  kubeadmConfigSpec:
    verbosity: "${LEVEL}"
    preKubeadmCommands: # warning kustomize-list-replaced
      - modprobe overlay
