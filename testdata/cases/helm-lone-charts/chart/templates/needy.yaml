{{ .Values.proxy.url }}
