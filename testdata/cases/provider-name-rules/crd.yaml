apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: acmeclusters.infrastructure.cluster.x-k8s.io
spec:
  group: infrastructure.cluster.x-k8s.io
  names: {kind: AcmeCluster, plural: acmeclusters}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-validations:
        - {rule: "self.metadata.name != 'default'", message: the name is reserved}
        properties:
          metadata:
            type: object
            properties:
              name:
                type: string
                maxLength: 12
                x-kubernetes-validations:
                - {rule: "!self.contains('--')", message: no double hyphen}
          spec:
            type: object
            properties:
              name: {type: string, format: hostname}
              address:
                type: string
                oneOf: [{format: ipv4}, {format: hostname}]
