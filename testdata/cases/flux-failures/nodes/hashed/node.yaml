apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: hashed
  namespace: fleet
spec:
  preKubeadmCommands:
    - timedatectl set-timezone ${zone}
