resources: [../base]
configurations: [fields.yaml]
labels:
  - pairs: {pool: general}
    includeTemplates: true
transformers: [selector.yaml]
