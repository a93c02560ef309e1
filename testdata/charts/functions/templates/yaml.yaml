apiVersion: v1
kind: ConfigMap
metadata:
  name: yaml
  annotations:
    checksum: {{ toYaml .Values | sha256sum }}
data:
  values: |
    {{- toYaml .Values | nindent 4 }}
  json: {{ toJson .Values.scalars | quote }}
  pretty: {{ toPrettyJson .Values.base | quote }}
  again: {{ toYaml .Values.scalars | fromYamlArray | toYaml | sha256sum }}
  unended: {{ dict "a" "one\ntwo\n" | toYaml | fromYaml | toJson | quote }}
  bad: {{ hasKey (fromYaml "a: [") "Error" | quote }}
  read: {{ (fromJson "{\"a\": [1, \"2\"]}").a | toJson | quote }}
