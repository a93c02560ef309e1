apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomisation # error flux-build
metadata: {name: misspelt, namespace: flux-system}
spec:
  path: ./nowhere
  sourceRef: {kind: GitRepository, name: flux-system}
