apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata: {name: node}
spec:
  verbosity: 2
{{- if eq .Values.fault "nil" }}
{{ .Values.proxy.url }} # error helm-template: it reads `.url` of a value that is not set
{{- else if eq .Values.fault "float" }}
{{ gt .Values.size 1 }} # error helm-template: it compares a float with an integer
{{- else if eq .Values.fault "refused" }}
{{ fail (printf "%s is too short" .Values.password) }} # error helm-template: values: … is too short
{{- else if eq .Values.fault "loop" }}
{{ include (print .Template.BasePath "/control-plane.yaml") . }} # error input-limit: more than 100 levels
{{- else if eq .Values.fault "yaml" }}
  format: a: b # error yaml-syntax
{{- end }}
