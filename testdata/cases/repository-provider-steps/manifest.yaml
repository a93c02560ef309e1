apiVersion: operator.cluster.x-k8s.io/v1alpha2
kind: CoreProvider
metadata: {name: cluster-api, namespace: capi}
spec:
  version: v1.10.4  # warning provider-release: go to 1.9 first
---
apiVersion: operator.cluster.x-k8s.io/v1alpha2
kind: InfrastructureProvider
metadata: {name: aws, namespace: capi}
spec:
  version: v2.9.1  # warning provider-release: a step back
---
apiVersion: operator.cluster.x-k8s.io/v1alpha2
kind: InfrastructureProvider
metadata: {name: gcp, namespace: capi}
spec:
  version: v1.9.1
---
apiVersion: operator.cluster.x-k8s.io/v1alpha2
kind: AddonProvider
metadata: {name: helm, namespace: capi}
spec:
  version: v0.5.0  # warning provider-release: has the v1beta2 contract
