# args: --capi-version 1.10
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfig
metadata:
  name: node
spec:
  clusterConfiguration:
    imageRepository: ""
  files:
    - path: "" # error invalid-value
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2 # error api-version: arrives in 1.11
kind: KubeadmConfig
metadata:
  name: newer
spec:
  verbosity: 2
