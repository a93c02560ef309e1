{{- define "name" -}}{{ printf "%s-%s" .Release.Name .Chart.Name | trunc 12 | trimSuffix "-" }}{{- end }}
{{- define "missing" -}}a{{ .Values.nothing }}b{{- end }}
{{- define "countdown" -}}{{ . }}{{ if gt . 0 }}{{ include "countdown" (sub . 1 | int) }}{{ end }}{{- end }}
