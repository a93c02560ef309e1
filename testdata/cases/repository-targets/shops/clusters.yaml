apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: north
  namespace: shop
spec:
  topology:
    classRef: {name: basic}
    version: v1.33.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: south
  namespace: shop
spec:
  topology:
    classRef: {name: basci}  # warning missing-target: the nearest name is `basic`
    version: v1.33.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: west
  namespace: depot
spec:
  topology:
    classRef: {name: basic}  # warning missing-target: lies in `shop`
    version: v1.33.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: east
  namespace: shop
spec:
  topology:
    classRef: {name: premium}  # warning missing-target: add the ClusterClass
    version: v1.33.2
