apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: harbour
spec:
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AcmeCluster
    name: quay # warning kustomize-rename: renames the AcmeCluster `quay`
---
apiVersion: infrastructure.cluster.x-k8s.io/v1
kind: AcmeCluster
metadata:
  name: quay
