apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: settings
  namespace: fleet
spec:
  format: cloud-config
  preKubeadmCommands: # error server-side-null
