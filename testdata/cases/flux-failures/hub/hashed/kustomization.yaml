resources: [sync.yaml]
configMapGenerator: [{name: site, namespace: flux-system, literals: [zone=UTC]}]
