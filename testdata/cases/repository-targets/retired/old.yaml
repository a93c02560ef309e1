# Nothing applies this, so nothing waits.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: gone
  namespace: shop
spec:
  topology:
    classRef: {name: basci}
    version: v1.33.2
