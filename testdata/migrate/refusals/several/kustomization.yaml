resources: [nodes.yaml]
patches:
  - target: {kind: KubeadmConfig}
    patch: |
      - {op: add, path: /spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/max-pods, value: "90"} # left: each needs it rewritten in another way
