---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: oslo}
spec:
  source:
    path: chart
    helm:
      valueFiles: [../sites/base.yaml, /sites/oslo.yaml]
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: quiet}
spec:
  source:
    path: chart
    helm:
      valueFiles: [/sites/qui*.yaml]
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: broken}
spec:
  source:
    path: chart
    helm:
      valueFiles: [/sites/broken.yaml]
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: text}
spec:
  source:
    path: chart
    helm:
      valueFiles: [/sites/base.yaml]
      values: |
        version: v1.34.1
        replicas: 6 # error etcd-quorum
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: deleted}
spec:
  source:
    path: chart
    helm:
      valuesObject:
        version: null # error required-field
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: parameter}
spec:
  source:
    path: chart
    helm:
      valuesObject: {replicas: 3}
      parameters:
        - {name: replicas, value: "8"} # error etcd-quorum
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: lost}
spec:
  source:
    path: chart
    helm:
      valueFiles: [/sites/lost.yaml] # error helm-values: no such file
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: pinned}
spec:
  source:
    path: chart
    targetRevision: v1.0.0
    helm:
      valuesObject: {replicas: 4} # warning etcd-quorum: tag or a commit
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: elsewhere}
spec:
  source:
    path: chart
    chart: cluster
    helm:
      valuesObject: {replicas: 4}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: root}
spec:
  source:
    path: root
    helm:
      valuesObject:
        sites:
          bergen: {replicas: 4} # error etcd-quorum
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: patched}
spec:
  source:
    path: base
    kustomize:
      patches:
        - target: {kind: KubeadmControlPlane}
          patch: |
            - {op: replace, path: /spec/replicas, value: 4} # error etcd-quorum
