# args: --capi-version 1.9
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata: {name: east}
spec:
  topology:
    class: "" # error topology: names no class
    version: v1.31.4
