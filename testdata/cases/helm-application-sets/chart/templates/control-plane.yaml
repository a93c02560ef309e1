apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicas }}
  version: {{ .Values.version }}
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    {{- with .Values.files }}
    files: {{- toYaml . | nindent 6 }}
    {{- end }}
    clusterConfiguration:
      apiServer:
        extraArgs:
          - {name: event-ttl, value: 2h}
          {{- range $name, $value := .Values.args }}
          - name: {{ $name }}
            value: {{ tpl (toString $value) $ | quote }}
          {{- end }}
