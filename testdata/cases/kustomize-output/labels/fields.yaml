templateLabels:
  - {kind: MachineDeployment, path: spec/template/metadata/labels, create: true}
