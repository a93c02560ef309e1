apiVersion: cluster.x-k8s.io/v1beta1 # left: a Helm template
kind: Cluster
metadata:
  name: {{ .Release.Name }}
