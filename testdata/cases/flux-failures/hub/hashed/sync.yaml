---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: hashed, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  prune: true
  path: ./nodes/hashed
  postBuild:
    substituteFrom:
      - {kind: ConfigMap, name: site} # error flux-build: adds a hash
