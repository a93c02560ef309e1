resources: [../base]
patches:
  - patch: |-
      apiVersion: controlplane.cluster.x-k8s.io/v1beta2
      kind: KubeadmControlPlane
      metadata: {name: east}
      spec:
        kubeadmConfigSpec:
          preKubeadmCommands: [modprobe overlay] # warning kustomize-list-replaced: loses 1 item
