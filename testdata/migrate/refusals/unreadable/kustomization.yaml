resources:
  - machine.yaml
patches:
  - target: {kind: Machine}
    patch: |
      - {op: remove} # left: cannot be read
