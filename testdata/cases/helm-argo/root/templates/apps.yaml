{{- range $name, $values := .Values.sites }}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: "{{ $name }}"}
spec:
  source:
    path: chart
    helm:
      valuesObject: {{ toJson $values }}
{{- end }}
