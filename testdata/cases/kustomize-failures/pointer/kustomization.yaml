resources: [../base]
patches:
  - target: {kind: KubeadmControlPlane}
    patch: |-
      - op: add
        path: /spec/kubeadmConfigSpec/ntp/enabled # warning kustomize-build: has no `/spec/kubeadmConfigSpec/ntp`
        value: true
