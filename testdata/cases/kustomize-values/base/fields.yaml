nameReference:
  - kind: Secret
    fieldSpecs:
      - {kind: KubeadmControlPlane, path: spec/kubeadmConfigSpec/files/contentFrom/secret/name}
  - kind: ConfigMap
    fieldSpecs:
      - {kind: KubeadmControlPlane, path: metadata/annotations/tuning}
varReference:
  - {kind: KubeadmControlPlane, path: spec/kubeadmConfigSpec/preKubeadmCommands}
