resources:
  - control-plane.yaml
