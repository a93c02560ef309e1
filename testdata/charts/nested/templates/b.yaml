{{- /* This file runs before a.yaml, which sees the edit. */}}
{{- $_ := set .Values "edited" true }}
{{- define "overridden" }}parent{{ end }}
