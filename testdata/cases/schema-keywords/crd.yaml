apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: acmedocks.infrastructure.cluster.x-k8s.io
spec:
  group: infrastructure.cluster.x-k8s.io
  names: {kind: AcmeDock}
  versions:
    - name: v1
      served: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [berth, owner]
              properties:
                berth: {type: integer}
                owner: {type: string}
                code: {type: string, minLength: 2, maxLength: 4, pattern: "^[a-z]+$"}
                codes: {type: array, items: {type: string, minLength: 2, maxLength: 4, pattern: "^[a-z]+$"}}
                tide: {type: string, enum: [high, low]}
                depths: {type: array, items: {type: integer, minimum: 2, maximum: 20, multipleOf: 2}}
                tonnes: {type: integer, format: int32}
                opened: {type: string, format: date-time}
                range: {type: string, format: cidr}
                pilots: {type: array, minItems: 2, items: {type: string}}
                tugs: {type: array, maxItems: 1, items: {type: string}}
                flags: {type: array, x-kubernetes-list-type: set, items: {type: string}}
                share: {x-kubernetes-int-or-string: true}
                lit: {type: boolean}
                crane: {type: object, properties: {reach: {type: integer}}}
                either: {type: integer, anyOf: [{minimum: 10}, {maximum: 0}]}
                one: {type: integer, oneOf: [{minimum: 1}, {maximum: 9}]}
                never: {type: integer, not: {minimum: 1}}
