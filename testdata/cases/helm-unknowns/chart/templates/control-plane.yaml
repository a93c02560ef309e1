{{- $version := "none" }}
{{- with lookup "v1" "ConfigMap" "fleet" "release" }}
{{- $version = .data.version }}
{{- $_ := set $.Values "verbosity" .data.verbosity }}
{{- else }}
{{- fail "create the ConfigMap first" }}
{{- end }}
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicas }}
  version: {{ $version }}
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    {{- with .Values.files }}
    files: {{- toYaml . | nindent 6 }}
    {{- end }}
    verbosity: {{ .Values.verbosity }}
    {{- if .Capabilities.APIVersions.Has "example.com/v1" }}
    noSuchField: true
    {{- end }}
    initConfiguration:
      bootstrapTokens:
        - token: {{ randAlphaNum 6 | lower }}.{{ randAlphaNum 16 | lower }}
    clusterConfiguration:
      apiServer:
        extraArgs:
          - {name: event-ttl, value: 2h}
          {{- range $name, $value := .Values.args }}
          - name: {{ $name }}
            value: {{ tpl (toString $value) $ | quote }}
          {{- end }}
