apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:  # error flux-build: no namespace
  name: south
spec:
  topology:
    classRef: {name: basic}
    version: v1.33.2
