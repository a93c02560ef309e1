resources:
  - https://example.com/base
patches:
  - path: size.yaml
