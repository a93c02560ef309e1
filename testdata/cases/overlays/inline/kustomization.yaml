resources:
  - ../base
components:
  - ../version
patches:
  - target:
      kind: KubeadmControlPlane
    patch: |-
      - op: replace
        path: /spec/replicas
        value: 6 # error etcd-quorum
