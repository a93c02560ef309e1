resources: [../base]
configMapGenerator: [{name: site, literals: [format=ignition]}]
replacements:
  - source: {kind: ConfigMap, name: sight, fieldPath: data.format} # warning kustomize-build: no object
    targets: [{select: {kind: KubeadmConfig}, fieldPaths: [spec.format]}]
  - source: {kind: ConfigMap, name: site, fieldPath: data.form} # warning kustomize-build: has no `data.form`
    targets: [{select: {kind: KubeadmConfig}, fieldPaths: [spec.format]}]
  - source: {kind: ConfigMap, name: site, fieldPath: data.format}
    targets: [{select: {kind: KubeadmConfig}, fieldPaths: [spec.ntp.form]}] # warning kustomize-build: no such field
