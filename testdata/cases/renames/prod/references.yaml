nameReference:
  - kind: KubeadmControlPlane
    fieldSpecs:
      - kind: Cluster
        path: spec/controlPlaneRef/name
