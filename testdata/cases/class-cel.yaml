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
            - rule: self.sizeGiB > 0 # error class-variable: `.sizeGiB`
            - rule: self.size + 1 # error class-variable: true or false
            - rule: self.size > # error class-variable: not a CEL expression
            - rule: has(self.name) && self.name.startsWith('self.other')
            - rule: self.?size.orValue(1) > 0
            - rule: self.size == 'large' # error class-variable: to (int, string)
            - rule: self.size > 0
              messageExpression: self.size # error class-variable: gives int, not a string
    - name: hosts
      required: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            names:
              type: array
              items:
                type: string
                x-kubernetes-validations:
                  - rule: self.matches('^[a-z]+$') # error class-variable: could cost more
    - name: many-rules
      required: false
      schema:
        openAPIV3Schema: # error class-variable: together cost more
          type: string
          x-kubernetes-validations:
            - rule: self.matches('^([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+){1}$')
            - rule: self.matches('^([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+){2}$')
            - rule: self.matches('^([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+){3}$')
            - rule: self.matches('^([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+){4}$')
            - rule: self.matches('^([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+){5}$')
            - rule: self.matches('^([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+){6}$')
            - rule: self.matches('^([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+){7}$')
            - rule: self.matches('^([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+){8}$')
            - rule: self.matches('^([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+){9}$')
            - rule: self.matches('^([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+){10}$')
            - rule: self.matches('^([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+){11}$')
            - rule: self.matches('^([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+){12}$')
            - rule: self.matches('^([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+)([a-z]+[0-9]+[A-Z]+){13}$')
    - name: endless
      required: false
      schema:
        openAPIV3Schema:
          type: integer
          default: 1 # error input-limit: steps
          x-kubernetes-validations:
            - rule: lists.range(5000).all(a, lists.range(5000).size() > self)
    - name: proxy
      required: false
      schema:
        openAPIV3Schema:
          type: object
          example: {port: 3128, note: not declared}
          properties:
            port: {type: integer}
          x-kubernetes-validations:
            - rule: self.port > 0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: east}
spec:
  topology:
    classRef: {name: standard}
    version: v1.33.4
    variables:
      - {name: proxy, value: {}} # error topology-variable: a key that is not there
