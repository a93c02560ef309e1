resources:
  - ../base
  - workers.yaml # warning kustomize-build: no such file
