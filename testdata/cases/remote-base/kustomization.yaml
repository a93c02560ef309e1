resources:
  - https://example.com/base
patchesStrategicMerge:
  - size.yaml
