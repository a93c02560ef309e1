apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata: {name: node}
spec:
  <<: text # error yaml-syntax: can only merge maps
