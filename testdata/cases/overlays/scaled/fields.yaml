replicas:
  - kind: KubeadmControlPlane
    path: spec/replicas
