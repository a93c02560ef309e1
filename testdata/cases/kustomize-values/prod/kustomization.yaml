resources: [../base]
namePrefix: prod-
configMapGenerator:
  - {name: tuning, behavior: merge, literals: [verbosity=4]}
replacements:
  - path: replacements.yaml
  - source: {kind: ConfigMap, name: tuning, fieldPath: data.verbosity}
    targets:
      - select: {name: main}
        fieldPaths: ["spec.kubeadmConfigSpec.clusterConfiguration.apiServer.extraArgs.[name=v].value"]
      - select: {name: main}
        fieldPaths: [spec.kubeadmConfigSpec.verbosity]
        options: {create: true}
  - source: {kind: ConfigMap, name: tuning, fieldPath: data.image, options: {delimiter: ":", index: 1}}
    targets:
      - select: {name: main}
        fieldPaths: [spec.kubeadmConfigSpec.preKubeadmCommands.1]
        options: {delimiter: ":", index: 1}
