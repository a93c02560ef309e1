- source: {kind: Site, fieldPath: spec.count}
  targets:
    - select: {kind: KubeadmControlPlane}
      reject: [{name: spared}]
      fieldPaths: [spec.replicas]
- source: {kind: Site, fieldPath: spec.version}
  targets:
    - select: {kind: KubeadmControlPlane}
      fieldPaths: [spec.version]
- source: {kind: Site, fieldPath: spec.servers}
  targets:
    - select: {name: main}
      fieldPaths: [spec.kubeadmConfigSpec.ntp.servers]
      options: {create: true}
- source: {kind: Site, fieldPath: "spec.zones.[name=first].region"}
  targets:
    - select: {kind: KubeadmControlPlane}
      fieldPaths: ["metadata.labels.[example.com/region]"]
      options: {create: true}
