apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfig
metadata:
  name: early
spec:
  joinConfiguration:
    nodeRegistration:
      kubeletExtraArgs: {cloud-provider: external}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfig
metadata:
  name: late
spec:
  joinConfiguration:
    nodeRegistration:
      kubeletExtraArgs: {v: "2"}
