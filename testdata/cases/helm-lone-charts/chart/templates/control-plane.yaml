apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicas }}
  version: {{ required "give a version" .Values.version }}
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: "{{ .Values.nodes }}"}
  kubeadmConfigSpec:
    {{- with .Values.files }}
    files: {{- toYaml . | nindent 6 }}
    {{- end }}
    verbosty: 2 # error unknown-field
    format: {{ .Values.format }}
    clusterConfiguration:
      apiServer:
        extraArgs:
          - {name: event-ttl, value: 2h}
          {{- range $name, $value := .Values.args }}
          - name: {{ $name }}
            value: {{ tpl (toString $value) $ | quote }}
          {{- end }}
