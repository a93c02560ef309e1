resources: [pools.yaml]
components: [shared]
patches:
  - target: {version: v1beta1, kind: MachineDeployment, name: web} # warning kustomize-target: `v1beta2`
    patch: '[{op: replace, path: /spec/replicas, value: 5}]'
  - target: {group: cluster.k8s.io, kind: MachineDeployment} # warning kustomize-target: group
    patch: '[{op: replace, path: /spec/replicas, value: 5}]'
  - target: {version: v1beta1, kind: MachineDeployment, name: batch}
    patch: '[{op: replace, path: /spec/replicas, value: 5}]'
  - target: {version: v1beta2, kind: MachineDeployment, name: batch}
    patch: '[{op: replace, path: /spec/replicas, value: 5}]'
