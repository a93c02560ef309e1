resources:
  - machine.yaml
patches:
  - target: {kind: Machine}
    patch: |
      - {op: copy, from: /spec/nodeDrainTimeout, path: /spec/nodeDeletionTimeout} # left: copies or moves a field
