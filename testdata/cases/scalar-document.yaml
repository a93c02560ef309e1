Apply this next # error yaml-syntax: a string, not an object
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: node
