apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: edge, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./edge
  targetNamespace: Edge_Site # error metadata
  patches:
    - target: {kind: KubeadmControlPlane}
      patch: |
        - {op: add, path: /spec/version, value: v1.34.1}
        - {op: replace, path: /spec/replicas, value: 2} # error etcd-quorum
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: lab, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: lab
  components: [../size, ../missing]
  ignoreMissingComponents: true
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: plain, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./plain
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: resized, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./plain
  patches:
    - target: {kind: KubeadmControlPlane}
      patch: '[{op: replace, path: /spec/replicas, value: 3}]'
