apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: store
spec:
  topology:
    classRef:
      name: standard
    version: v1.34.1
    controlPlane:
      replicas: 3
    workers:
      machineDeployments:
        - class: general
          name: tills
          replicas: 2
    variables:
      - name: audit
        value: {}
      - name: tier
        value: gold
