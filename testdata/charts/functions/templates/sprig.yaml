apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "name" . }}
data:
  numbers: {{ list .Values.million .Values.ratio (int "1.5") (int "010") (printf "%d" .Values.count) | join " " | quote }}
  decimals: {{ list (addf 0.1 0.2) (mulf 1.1 3) (divf 10 4) (subf 1 0.9) (round 1.256 2) | join " " | quote }}
  missing: "{{ .Values.nothing }}|{{ (.Values.nothing).deeper }}|{{ toString .Values.nothing }}|{{ toYaml .Values.nothing }}|{{ squote .Values.nothing }}"
  included: {{ include "missing" . | sha256sum }}
  recursion: {{ include "countdown" 3 | quote }}
  tpl: {{ tpl .Values.greeting . | quote }}
  defaults: {{ list (default "d" .Values.off) (required "needed" .Values.count) (hasKey .Values "unset") | toJson | quote }}
  merge: {{ merge (deepCopy .Values.base) .Values.over | toJson | quote }}
  overwrite: {{ mergeOverwrite (deepCopy .Values.base) .Values.over | toJson | quote }}
  case: {{ list (camelcase "http_server") (snakecase "firstName") (kebabcase "FirstName") (untitle "Two Words") | join " " | quote }}
  paths: {{ list (dir "/a/b/c") (dir "c") (clean "a/../../b/./c/") | join " " | quote }}
  types: {{ list (typeOf .Values.base) (typeOf .Values.count) (typeIs "string" "a") (kindOf (add 1 1)) | join " " | quote }}
  lists: {{ list (chunk 2 (list 1 2 3)) (uniq (list 1 "1" 1)) (splitList "" "ab") | toJson | quote }}
  sums: {{ list (adler32sum "abc") (sha1sum "abc") (sha512sum "abc" | trunc 8) | join " " | quote }}
  versions: {{ list ((semver "1.2.3").Compare (semver "1.10.0")) (semverCompare ">=1.30-0" .Capabilities.KubeVersion.Version) | join " " | quote }}
  cluster: {{ list (lookup "v1" "Secret" "a" "b") (.Capabilities.APIVersions.Has "apps/v1") .Release.IsInstall | toJson | quote }}
  chart: {{ list .Chart.AppVersion .Chart.Annotations.team .Chart.Annotations.none (first .Chart.Maintainers).Name .Template.Name | join " " | quote }}
  lines: {{ .Files.Lines "files/motd.txt" | toJson | quote }}
  none: {{ .Files.Get "files/ignored.txt" | quote }}
  {{- (.Files.Glob "files/**.txt").AsConfig | nindent 2 }}
  {{- range $path, $_ := .Files.Glob "files/*" }}
  glob-{{ base $path }}: {{ $.Files.Get $path | b64enc }}
  {{- end }}
---
{{- /* The next document starts on the separator's line. */}} apiVersion: v1
kind: ConfigMap
metadata:
  name: glued
data:
  checksum: {{ include (print .Template.BasePath "/yaml.yaml") . | sha256sum }}
