# args: --capi-version 1.16
apiVersion: cluster.x-k8s.io/v1beta1 # warning api-version: capilint migrate
kind: Cluster
metadata:
  name: edge
spec:
  topology: {class: elsewhere, version: v1.37.1}
