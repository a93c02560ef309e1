apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: shared, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./shared
  patches:
    - target: {kind: Kustomization}
      patch: |
        - op: add
          path: /spec/postBuild
          value: {substituteFrom: [{kind: ConfigMap, name: site}]}
