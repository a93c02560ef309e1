apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: north
  namespace: shop
  labels: {mesh: linkerd, dns: core}  # warning deletion: `logs` no longer matches
spec:
  topology:
    classRef: {name: basic}
    version: v1.33.2
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: logs, namespace: shop}
spec:
  clusterSelector: {matchLabels: {logs: vector}}
  repoURL: https://charts.example.com
  chartName: logs
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: mesh, namespace: shop}
spec:
  clusterSelector: {matchLabels: {mesh: istio}}  # warning deletion: selects fewer
  repoURL: https://charts.example.com
  chartName: mesh
---
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata: {name: dns, namespace: shop}
spec:
  clusterSelector: {matchLabels: {dns: core}}
  resources: [{kind: ConfigMap, name: dns}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: dns, namespace: shop}
data:  # warning apply-once
  all.yaml: |
    a: 2
---
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata: {name: live, namespace: shop}
spec:
  clusterSelector: {matchLabels: {dns: core}}
  resources: [{kind: ConfigMap, name: live}]
  strategy: Reconcile
---
apiVersion: v1
kind: ConfigMap
metadata: {name: live, namespace: shop}
data:
  all.yaml: |
    a: 2
