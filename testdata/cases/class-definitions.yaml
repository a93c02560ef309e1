apiVersion: cluster.x-k8s.io/v1beta1
kind: ClusterClass
metadata: {name: definitions}
spec:
  infrastructure:
    ref: {apiVersion: infrastructure/cluster/v1beta1, kind: DockerClusterTemplate, name: base} # error class-template: not an API version
  controlPlane:
    ref:
      apiVersion: controlplane.cluster.x-k8s.io/v1beta1
      kind: KubeadmControlPlane # error class-template: refers only to templates
      name: base
    machineInfrastructure:
      ref: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: DockerMachineTemplate} # error class-template: has no `name`
  kubernetesVersions:
    - v1.31.2
    - v1.31.1 # error class-versions: does not come after
    - v1.33.0 # error class-versions: skips 1.32
    - newest # error class-versions: is not a version
  variables:
    - name: image.tag # error class-variable: a dot in its name
      required: false
      schema:
        openAPIV3Schema: {description: No type} # error class-variable: has no `type`
    - name: zones
      required: false
      schema:
        openAPIV3Schema: {type: array} # error class-variable: has no `items`
    - name: zones # error class-variable: two variables have this name
      required: false
      schema:
        openAPIV3Schema:
          type: array
          items: {type: strng} # error class-variable: `string`
    - name: labels
      required: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            tier: {type: string, pattern: "^(?!prod)"} # error class-variable: that Go can compile
            size: {type: integer, maximum: 5, default: 9} # error class-variable: use at most 5
          additionalProperties: {type: string} # error class-variable: both `properties` and `additionalProperties`
          anyOf:
            - {description: Either} # error class-variable: cannot stand inside
    - name: disks
      required: false
      schema:
        openAPIV3Schema:
          type: array
          maxItems: 4
          items:
            type: object
            properties:
              size: {type: integer}
            x-kubernetes-validations:
              - rule: self.size >= oldSelf.size # error class-variable: no old value
              - rule: self.size > 0
                message: " " # error class-variable: `message` is blank
                fieldPath: .bytes # error class-variable: names no field
              - rule: self.size > 1
                message: "too\nsmall" # error class-variable: has a line break
              - rule: "self.size > 2 &&\nself.size < 9" # error class-variable: needs a message
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: reasons}
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: DockerClusterTemplate, name: base}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: base}
  variables:
    - name: disk
      required: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size:
              type: integer
              x-kubernetes-validations:
                - {rule: self > 0, reason: FieldValueInvald} # error class-variable: not a validation reason
