apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata: {name: filled-in-later}
spec:
  clusterName: # warning required-field: is null
  selector: {matchLabels: {pool: a}}
---
# A comment on the map says nothing of what the map lacks.
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata: {name: forgotten}
spec: # error required-field: is missing
  selector: {matchLabels: {pool: a}}
