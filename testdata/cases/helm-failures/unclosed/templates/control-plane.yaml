apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata: {name: node}
spec:
  verbosity: 2
{{- if .Values.a }} # error helm-template: an `end` is missing
