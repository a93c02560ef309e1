resources:
  - ../base
patches:
  - path: kubelet.yaml
  - target: {group: cluster.x-k8s.io, version: v1beta2, kind: MachinePool}
    patch: |-
      # Drain gently.
      - op: add
        path: /spec/template/spec/deletion
        value: {}
      - op: add
        path: /spec/template/spec/deletion/nodeDrainTimeoutSeconds
        value: 900
      - op: replace
        path: /spec/template/spec/minReadySeconds
        value: 60
replacements:
  - source:
      kind: KubeadmConfigTemplate
      version: v1beta2
      fieldPath: spec.template.spec.joinConfiguration.nodeRegistration.kubeletExtraArgs.[name=max-pods].value
    targets:
      - select: {kind: MachinePool}
        fieldPaths: [metadata.annotations.pods]
        options: {create: true}
