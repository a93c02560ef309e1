---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: merged}
spec:
  generators:
    - merge:
        mergeKeys: [name]
        generators:
          - list:
              elements: [{name: a, members: "2"}, {name: b, members: "3"}]
          - list:
              elements:
                - {name: a, members: "5"}
                - {name: b, members: "4"} # error etcd-quorum
                - {name: c, members: "4"}
  template:
    metadata: {name: '{{name}}'}
    spec:
      source:
        path: chart
        helm:
          parameters: [{name: replicas, value: '{{members}}'}]
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: files}
spec:
  goTemplate: true
  generators:
    - git:
        files: [{path: "sites/*.yaml"}]
  template:
    metadata: {name: '{{ .name }}'}
    spec:
      source:
        path: chart
        helm:
          values: |
            version: v1.34.1
            replicas: {{ .size.members }}
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: folders}
spec:
  generators:
    - matrix:
        generators:
          - list:
              elements: [{tier: prod}]
          - git:
              directories: [{path: "{{tier}}/*"}, {path: prod/old, exclude: true}]
              values: {site: "{{path.basename}}"}
  template:
    metadata: {name: '{{values.site}}'}
    spec:
      source:
        path: chart
        helm:
          valueFiles: ['/{{path}}/values.yaml']
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: selected}
spec:
  generators:
    - list:
        elements: [{name: d, members: "4", tier: test}]
      selector:
        matchExpressions: [{key: tier, operator: NotIn, values: [test]}]
  template:
    metadata: {name: '{{name}}'}
    spec:
      source:
        path: chart
        helm:
          parameters: [{name: replicas, value: '{{members}}'}]
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: unknown}
spec:
  generators:
    - clusters: {}
  template:
    metadata: {name: '{{name}}'}
    spec:
      source:
        path: chart
        helm:
          parameters: [{name: replicas, value: '{{members}}'}]
