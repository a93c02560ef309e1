resources: [../base]
patches:
  - patch: |-
      apiVersion: controlplane.cluster.x-k8s.io/v1beta2
      kind: KubeadmControlPlane
      metadata:
        name: west # warning kustomize-build: such as `east`
  - patch: |-
      apiVersion: controlplane.cluster.x-k8s.io/v1beta1 # warning kustomize-build: the resource's own version
      kind: KubeadmControlPlane
      metadata:
        name: east
