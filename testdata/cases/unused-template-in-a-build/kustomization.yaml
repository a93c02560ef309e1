resources: [nodes.yaml]
