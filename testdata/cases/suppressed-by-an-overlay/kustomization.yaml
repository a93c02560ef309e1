resources: [clusters.yaml]
patches:
  - target: {kind: Metal3Cluster}
    patch: '[{op: add, path: /metadata/annotations, value: {capilint/ignore: shared-endpoint}}]'
