apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: shared, namespace: flux-system}
spec: {interval: 5m, path: ./shared, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: shops, namespace: flux-system}
spec: {interval: 5m, path: ./shops, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}
