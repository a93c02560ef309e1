resources: [releases.yaml]
configMapGenerator:
  - name: generated
    files: [values.yaml=generated.yaml]
