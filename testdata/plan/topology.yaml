apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: shop
spec:
  topology:
    classRef: {name: standard}
    version: v1.33.4
    variables:
      - name: zone
        value: north
    controlPlane:
      replicas: 3
    workers:
      machineDeployments:
        - class: general
          name: apps
          replicas: 2
