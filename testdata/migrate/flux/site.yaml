apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: site
  namespace: flux-system
spec:
  path: ./base
  sourceRef: {kind: GitRepository, name: flux-system}
  postBuild:
    substitute:
      PODS: "99"
  patches:
    - target: {kind: KubeadmConfigTemplate, version: v1beta1}
      patch: |
        - op: add
          path: /spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/node-labels
          value: site=north
