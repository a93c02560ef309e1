apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: quay}
spec:
  tier: gold
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: RackCluster, name: quay}
  clusterNetwrok: {} # error unknown-field
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSClusterControllerIdentity
metadata: {name: default}
spec:
  region: north # error unknown-field
  allowedNamespaces:
    list: [a, b] # warning invalid-value: only a CRD in the repository
