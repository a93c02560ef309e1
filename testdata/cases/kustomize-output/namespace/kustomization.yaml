resources: [../base]
patches:
  - patch: |-
      apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
      kind: KubeadmConfig
      metadata:
        name: east.tools # warning kustomize-build: the resource's namespace, `fleet`
