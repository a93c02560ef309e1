apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata: {name: {{ .Release.Name }}}
spec:
  verbosity: {{ len .Values }}
