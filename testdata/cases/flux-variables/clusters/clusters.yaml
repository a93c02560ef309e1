---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: inline-wins, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./template
  postBuild:
    substituteFrom:
      - {kind: ConfigMap, name: defaults}
      - {kind: ConfigMap, name: even}
    substitute:
      cluster: inline-wins
      count: '5'
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: later-wins, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./template
  postBuild:
    substituteFrom:
      - {kind: ConfigMap, name: defaults}
      - {kind: ConfigMap, name: even}
    substitute:
      cluster: later-wins
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: encrypted-wins, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./template
  postBuild:
    substituteFrom:
      - {kind: ConfigMap, name: defaults}
      - {kind: Secret, name: sealed}
    substitute:
      cluster: encrypted-wins
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: absent-may-win, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./template
  postBuild:
    substituteFrom:
      - {kind: ConfigMap, name: defaults}
      - {kind: ConfigMap, name: doubted}
      - {kind: Secret, name: elsewhere}
    substitute:
      cluster: absent-may-win
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: secret, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./template
  postBuild:
    substituteFrom:
      - {kind: ConfigMap, name: defaults}
      - {kind: Secret, name: open}
    substitute:
      cluster: secret
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: empty-takes-default, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./template
  postBuild:
    substituteFrom:
      - {kind: ConfigMap, name: defaults}
    substitute:
      cluster: empty-takes-default
      count: ''
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: short-version, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./template
  postBuild:
    substituteFrom:
      - {kind: ConfigMap, name: defaults}
    substitute:
      cluster: short-version
      count: '3'
      version: '1.34' # error version-format
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: number, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./template
  postBuild:
    substituteFrom:
      - {kind: ConfigMap, name: defaults}
    substitute:
      cluster: number
      count: '3'
      pods: '250' # error wrong-type: ${quote}${pods}${quote}
