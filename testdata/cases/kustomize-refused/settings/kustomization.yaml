kind: Kustomisation # warning kustomize-build: this kind
resource: [../base] # warning kustomize-build: write `resources`
patches: {path: a.yaml} # warning kustomize-build: must be a list
