apiVersion: cluster.x-k8s.io/v1beta1 # left: which is not among the inputs
kind: MachineDeployment
metadata:
  name: workers
spec:
  replicas: 5
