apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSClusterControllerIdentity
metadata: {name: default}
spec:
  allowedNamespaces: null # error immutable-field: allowedNamespaces; warning provider-rule: `allowedNamespaces` is not set
