resources: [flux.yaml]
generatorOptions: {disableNameSuffixHash: true}
configMapGenerator:
  - name: site
    envs: [site.env]
