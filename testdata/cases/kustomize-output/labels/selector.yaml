apiVersion: builtin
kind: LabelTransformer
metadata: {name: selector}
labels:
  pool: general
  zone: a # error selector: do not meet
fieldSpecs:
  - {kind: MachineDeployment, path: spec/selector/matchLabels, create: true}
