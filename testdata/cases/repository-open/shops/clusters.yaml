apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: east
  namespace: shop
spec:
  topology:
    classRef: {name: premium}
    version: v1.33.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: south
  namespace: shop
spec:
  topology:
    classRef: {name: basci}  # warning missing-target: nearest
    version: v1.33.2
