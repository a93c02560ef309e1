apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata: {name: calico, namespace: shop}
spec:
  clusterSelector: {matchLabels: {cni: calico}}
  resources: [{kind: ConfigMap, name: calico}]
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: vsphere-cpi, namespace: shop}
spec:
  clusterSelector: {matchLabels: {cloud: vsphere}}
  repoURL: https://charts.example.com
  chartName: vsphere-cpi
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: bundle, namespace: shop}
spec:
  clusterSelector: {matchLabels: {bundle: all}}
  repoURL: https://charts.example.com
  chartName: bundle
