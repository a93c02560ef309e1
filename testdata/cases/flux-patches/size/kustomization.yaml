apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {kind: KubeadmControlPlane, name: lab}
    patch: |
      - {op: add, path: /spec/version, value: v1.34.1}
      - {op: replace, path: /spec/replicas, value: 6} # error etcd-quorum
