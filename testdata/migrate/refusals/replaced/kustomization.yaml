resources:
  - machine.yaml
replacements:
  - source: {kind: Machine, fieldPath: metadata.name}
    targets:
      - select: {kind: Machine}
        fieldPaths: [spec.nodeDrainTimeout] # left: changes its form
