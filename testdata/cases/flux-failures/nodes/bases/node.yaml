apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: bases
  namespace: fleet
spec:
  format: cloud-config
