resources:
  - ../base
components:
  - ../version
patches:
  - path: size.yaml
