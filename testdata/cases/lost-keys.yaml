apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfig
metadata:
  name: node
spec:
  initConfiguration:
    nodeRegistration: &node
      criSocket: /run/a.sock
      kubeletExtraArgs:
        v: "2"
  joinConfiguration:
    nodeRegistration:
      criSocket: /run/b.sock # warning duplicate-key: the `<<` below
      <<: *node
      kubeletExtraArgs:
        max-pods: "10"
        max-pods: "20" # warning duplicate-arg
