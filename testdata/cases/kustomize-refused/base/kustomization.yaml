resources: [node.yaml]
