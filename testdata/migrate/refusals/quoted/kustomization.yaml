resources:
  - machine.yaml
patches:
  - target: {kind: Machine}
    patch: '[{"op": "add", "path": "/spec/nodeDrainTimeout", "value": "5m"}]' # left: quoted or folded string
