apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: north, namespace: argocd}
spec:
  project: default
  destination: {server: 'https://kubernetes.default.svc', namespace: shop}
  source:
    repoURL: https://git.example.com/fleet
    path: site
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: south, namespace: argocd}
spec:
  project: default
  destination: {server: 'https://kubernetes.default.svc', namespace: shop}
  source:
    repoURL: https://git.example.com/fleet
    path: site
    helm: {valuesObject: {pods: 172.20.0.0/16}}
