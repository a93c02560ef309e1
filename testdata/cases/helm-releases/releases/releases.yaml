---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: filled, namespace: fleet}
spec:
  chart:
    spec:
      chart: ./chart
      sourceRef: {kind: GitRepository, name: flux-system}
  values:
    replicas: ${members}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: generated, namespace: fleet}
spec:
  chart:
    spec:
      chart: ./chart
      sourceRef: {kind: GitRepository, name: flux-system}
  valuesFrom: [{kind: ConfigMap, name: generated}]
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: mapped, namespace: fleet}
spec:
  chart:
    spec:
      chart: ./chart
      sourceRef: {kind: GitRepository, name: flux-system}
  valuesFrom: [{kind: ConfigMap, name: sizes}]
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: targeted, namespace: fleet}
spec:
  chart:
    spec:
      chart: ./chart
      sourceRef: {kind: GitRepository, name: flux-system}
  valuesFrom: [{kind: ConfigMap, name: sizes, valuesKey: members, targetPath: replicas}]
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: unseen, namespace: fleet}
spec:
  chart:
    spec:
      chart: ./chart
      sourceRef: {kind: GitRepository, name: flux-system}
  valuesFrom: [{kind: ConfigMap, name: sizes}, {kind: Secret, name: elsewhere}]
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: secret, namespace: fleet}
spec:
  chart:
    spec:
      chart: ./chart
      sourceRef: {kind: GitRepository, name: flux-system}
  valuesFrom: [{kind: Secret, name: sizes}]
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: rendered, namespace: fleet}
spec:
  chart:
    spec:
      chart: ./chart
      sourceRef: {kind: GitRepository, name: flux-system}
  postRenderers:
    - kustomize:
        patches:
          - target: {kind: KubeadmControlPlane}
            patch: |
              - {op: replace, path: /spec/replicas, value: 4} # error etcd-quorum
---
apiVersion: v1
kind: ConfigMap
metadata: {name: sizes, namespace: fleet}
data:
  members: "8" # error etcd-quorum
  values.yaml: |
    version: v1.34.1
    replicas: 2 # error etcd-quorum
---
apiVersion: v1
kind: Secret
metadata: {name: sizes, namespace: fleet}
stringData:
  values.yaml: "replicas: 4"
