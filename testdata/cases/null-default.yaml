apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: acmeclusters.infrastructure.cluster.x-k8s.io}
spec:
  group: infrastructure.cluster.x-k8s.io
  names: {kind: AcmeCluster, plural: acmeclusters}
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
              properties:
                network: {type: string}
                range: {type: string}
              x-kubernetes-validations:
                - rule: "!has(self.network) || !has(self.range)"
---
# Either may be left out.
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AcmeCluster
metadata: {name: optional}
spec:
  network: ${NETWORK:=null}
  range: ${RANGE:=}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AcmeCluster
metadata: {name: both}
spec: # error crd-rule
  network: ${NETWORK}
  range: ${RANGE}
