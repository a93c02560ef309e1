resources:
  - ../base
components:
  - ../version
configMapGenerator:
  - name: sizes
    literals: [count=3]
replacements:
  - source: {kind: ConfigMap, name: sizes, fieldPath: data.count}
    targets:
      - select: {kind: KubeadmControlPlane}
        fieldPaths: [spec.replicas]
