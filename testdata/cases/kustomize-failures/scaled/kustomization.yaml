resources: [../base]
replicas:
  - name: east # warning kustomize-build: keeps its replicas
    count: 3
