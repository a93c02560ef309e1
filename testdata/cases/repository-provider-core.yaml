apiVersion: operator.cluster.x-k8s.io/v1alpha2
kind: CoreProvider
metadata: {name: core, namespace: capi}  # error provider-object: write `cluster-api`
spec: {}
---
apiVersion: operator.cluster.x-k8s.io/v1alpha2
kind: BootstrapProvider
metadata: {name: kubeadm, namespace: capi}
spec:
  manager:
    featureGates: {EKS: true}  # warning provider-gate: has no feature gate EKS
