namePrefix: test-
resources: [cluster.yaml]
