apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  name: basic
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSClusterTemplate, name: basic}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: basic}
  variables:
    - {name: clock, required: false, schema: {openAPIV3Schema: {type: string}}}
    - {name: source, required: false, schema: {openAPIV3Schema: {type: string}}}
  patches:
    - name: parent
      enabledIf: '{{ if .clock }}true{{ end }}'
      definitions:
        - selector:
            apiVersion: controlplane.cluster.x-k8s.io/v1beta2
            kind: KubeadmControlPlaneTemplate
            matchResources: {controlPlane: true}
          jsonPatches:
            - {op: add, path: /spec/template/spec/kubeadmConfigSpec/ntp, value: {enabled: true}}
    - name: child
      enabledIf: '{{ if .source }}true{{ end }}'
      definitions:
        - selector:
            apiVersion: controlplane.cluster.x-k8s.io/v1beta2
            kind: KubeadmControlPlaneTemplate
            matchResources: {controlPlane: true}
          jsonPatches:
            - {op: add, path: /spec/template/spec/kubeadmConfigSpec/ntp/server, value: [time.example.com]} # warning unknown-field: `servers`
            - {op: add, path: /spec/template/spec/kubeadmConfigSpec/ntp/servers/-, value: time.example.com}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSClusterTemplate
metadata:
  name: basic
spec:
  template:
    spec:
      sshKeyName: ops
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata:
  name: basic
spec:
  template:
    spec:
      kubeadmConfigSpec:
        clusterConfiguration: {imageRepository: registry.example.com}
