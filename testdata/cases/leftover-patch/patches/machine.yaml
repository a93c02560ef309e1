apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachineTemplate
metadata:
  name: edge
spec:
  template:
    spec:
      identity: SystemAssigned
