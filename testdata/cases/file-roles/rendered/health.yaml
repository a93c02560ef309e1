apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata: {name: completed-by-an-overlay}
spec:
  selektor: {} # warning unknown-field: no kustomization uses
