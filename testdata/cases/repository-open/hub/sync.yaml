apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: shops, namespace: flux-system}
spec: {interval: 5m, path: ./shops, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}
---
# It may bring any class.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: vendor, namespace: flux-system}
spec: {interval: 5m, path: ./classes, prune: true, sourceRef: {kind: OCIRepository, name: vendor}}
