apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: disks.infrastructure.cluster.x-k8s.io
spec:
  group: infrastructure.cluster.x-k8s.io
  names:
    kind: Disk
  versions:
    - name: v1
      served: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [tier, sizeGiB]
              x-kubernetes-validations:
                - rule: self.tier != 'fast' || self.sizeGiB <= 100
                  message: fast disks are small
                - rule: self.?label.orValue('') != 'never'
              properties:
                tier: {type: string, default: fast}
                sizeGiB: {type: integer, minimum: 1}
                tags: {type: object, x-kubernetes-preserve-unknown-fields: true}
