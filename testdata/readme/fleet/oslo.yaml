apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: oslo
spec:
  source:
    path: chart
    helm:
      valueFiles: [/sites/oslo.yaml]
