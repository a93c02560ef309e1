apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: pier}
spec:
  replica: 2 # error unknown-field
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata: {name: pier}
spec: # error required-field: clusterName
  selector: {matchLabels: {pool: pier}}
