resources: [../base]
namePrefix: prod-
configurations: [fields.yaml]
