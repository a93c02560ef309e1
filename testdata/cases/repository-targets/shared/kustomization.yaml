resources: [classes.yaml, machines.yaml]
configMapGenerator:
  - {name: dns, namespace: shop, literals: [a=b]}
