apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: one, namespace: flux-system}
spec: {interval: 5m, path: ./one, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: two, namespace: flux-system}
spec: {interval: 5m, path: ./two, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: remote, namespace: flux-system}
spec: {interval: 5m, path: ./two, prune: true, sourceRef: {kind: GitRepository, name: flux-system}, kubeConfig: {secretRef: {name: far}}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: bare, namespace: flux-system}
spec: {interval: 5m, path: ./bare, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}
