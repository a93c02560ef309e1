resources:
  - workers.yaml
