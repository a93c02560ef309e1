# args: --capi-version 1.12
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: too-old
spec:
  topology:
    classRef: {name: elsewhere}
    version: v1.28.4 # warning kubernetes-support: from 1.29
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: newest
spec:
  topology:
    classRef: {name: elsewhere}
    version: v1.36.1
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: too-new
spec:
  topology:
    classRef: {name: elsewhere}
    version: v1.37.1 # warning kubernetes-support: up to 1.36
