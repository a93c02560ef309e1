namePrefix: prod-
resources:
  - ../base
configurations:
  - references.yaml
