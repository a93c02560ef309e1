resources:
  - ../base
  - ../cycle # warning kustomize-build: including itself
