namePrefix:
  - {kind: MachineDeployment, path: spec/clusterName}
  - {kind: MachineDeployment, path: spec/template/spec/clusterName}
