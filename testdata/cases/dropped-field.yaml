apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: node
spec:
  useExperimentalRetryJoin: true # error unknown-field: is a field of v1beta1
