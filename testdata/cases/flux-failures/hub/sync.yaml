---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: lost, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  prune: true
  path: ./nodes/setings # error flux-build: write `./nodes/settings`
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: settings, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  prune: true
  path: ./nodes/settings
  suspnd: true # error flux-build: write `suspend`
  force: "yes" # error flux-build: true or false
  dependsOn:
    - name: files
    - name: filez # warning flux-build: write `files`
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: files, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  prune: true
  path: ./nodes/files
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: bases, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  prune: true
  path: ./nodes/bases
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: text, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  prune: true
  path: ./nodes/text
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: variables, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  prune: true
  path: ./nodes/variables
  postBuild:
    substitute:
      count: 3 # error flux-build: put it in quotes
      time-zone: UTC # error flux-build: no variable name
      host: "*.example.com" # error flux-build: no YAML
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  prune: true
  path: ./apps
  dependsOn: [{name: nowhere}]
