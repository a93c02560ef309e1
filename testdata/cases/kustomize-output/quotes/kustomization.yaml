resources: [../base]
Patches:
  - patch: |-
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineDeployment
      metadata: {name: general}
      spec:
        paused: no # error wrong-type: kustomize writes `no` in quotes
        template:
          metadata:
            labels: {tier: 2}
  - target: {name: east.t..ls, labelSelector: "stage notin (lab, test)"}
    patch: |-
      - {op: add, path: /metadata/annotations/owner, value: ops}
      - {op: add, path: /spec/format, value: text} # error invalid-value: cannot be `text`
