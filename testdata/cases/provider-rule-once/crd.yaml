# args: --crds crd.yaml
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: tinkerbellclusters.infrastructure.cluster.x-k8s.io
spec:
  group: infrastructure.cluster.x-k8s.io
  names: {kind: TinkerbellCluster, plural: tinkerbellclusters}
  scope: Namespaced
  versions:
  - name: v1beta1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            x-kubernetes-validations:
            - {rule: "size(self.templateOverride) == 0 || !has(self.templateOverrideRef)", message: keep one}
            properties:
              templateOverride: {type: string, default: ""}
              templateOverrideRef: {type: object, properties: {name: {type: string}}}
