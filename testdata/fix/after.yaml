apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: newer
  labels:
    gpu: "on" # a comment stays
spec:
  clusterConfiguration:
    apiServer:
      certSANs: [api.example.com]
      extraArgs:
        - name: event-ttl
          value: 24h
        # So does this one.
        - name: profiling
          value: "false" # and this
    scheduler:
      extraArgs: [{name: v, value: "2"}]
  joinConfiguration:
    nodeRegistration:
      kubeletExtraArgs:
      - name: max-pods
        value: "110"
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfig
metadata:
  name: older
spec:
  verbosity: 2
  joinConfiguration:
    nodeRegistration:
      kubeletExtraArgs:
        max-pods: "110"
        v: "2"
