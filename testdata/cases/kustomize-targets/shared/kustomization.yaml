apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {version: v1beta1, kind: MachineDeployment}
    patch: '[{op: replace, path: /spec/replicas, value: 5}]'
