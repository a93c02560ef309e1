apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: newer
  labels:
    gpu: on # a comment stays
spec:
  clusterConfiguration:
    apiServer:
      certSans: [api.example.com]
      extraArgs:
        # So does this one.
        profiling: false # and this
        --event-ttl: 24h
    scheduler:
      extraArgs: {v: "2"}
  joinConfiguration:
    nodeRegistration:
      kubeletExtraArgs:
      - name: max-pods
        value: "110"
      - name: max-pods
        value: "110"
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfig
metadata:
  name: older
spec:
  verbosity: 2
  verbosity: 2
  joinConfiguration:
    nodeRegistration:
      kubeletExtraArgs:
      - name: max-pods
        value: 110
      - {name: v, value: "2"}
