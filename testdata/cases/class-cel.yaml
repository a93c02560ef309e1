apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  name: standard
spec:
  infrastructure:
    templateRef:
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: DockerClusterTemplate
      name: standard
  controlPlane:
    templateRef:
      apiVersion: controlplane.cluster.x-k8s.io/v1beta2
      kind: KubeadmControlPlaneTemplate
      name: standard
  variables:
    - name: disk
      required: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size: {type: integer}
            name: {type: string}
          x-kubernetes-validations:
            - rule: self.sizeGiB > 0 # error class-variable: `self.sizeGiB`
            - rule: self.size + 1 # error class-variable: true or false
            - rule: self.size > # error class-variable: not a CEL expression
            - rule: has(self.name) && self.name.startsWith('self.other')
            - rule: self.?size.orValue(1) > 0
