resources:
  - ../base
patches:
  - path: kubelet.yaml
  - target: {group: cluster.x-k8s.io, version: v1beta1, kind: MachinePool}
    patch: |-
      # Drain gently.
      - op: add
        path: /spec/template/spec/nodeDrainTimeout
        value: 15m
      - op: replace
        path: /spec/minReadySeconds
        value: 60
replacements:
  - source:
      kind: KubeadmConfigTemplate
      version: v1beta1
      fieldPath: spec.template.spec.joinConfiguration.nodeRegistration.kubeletExtraArgs.max-pods
    targets:
      - select: {kind: MachinePool}
        fieldPaths: [metadata.annotations.pods]
        options: {create: true}
