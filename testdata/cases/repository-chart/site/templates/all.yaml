apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: {{ .Release.Name }}
  labels: {site: {{ .Release.Name }}}
spec:
  clusterNetwork: {pods: {cidrBlocks: [{{ .Values.pods }}]}}
  topology: {classRef: {name: basic}, version: v1.33.2}
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: {{ .Release.Name }}-network
spec:
  clusterSelector: {matchLabels: {site: {{ .Release.Name }}}}
  repoURL: https://charts.example.com
  chartName: flannel  # warning cni-settings: of the Cluster `south`
