apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: old
spec:
  topology:
    classRef:
      name: standard
    version: v1.32.9
    controlPlane:
      replicas: 2 # error etcd-quorum: the Cluster is admitted
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: edge
spec:
  topology:
    classRef:
      name: standard
    version: v1.34.1
    variables:
      - name: registry
        value: https://mirror.example.com # error image-repository
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: third
spec:
  topology:
    classRef:
      name: standard
    version: v1.34.1
