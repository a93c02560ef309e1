# args: --capi-version 1.13
apiVersion: cluster.x-k8s.io/v1beta1
kind: ClusterClass
metadata: {name: standard}
spec:
  infrastructure:
    ref: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AcmeClusterTemplate, name: base}
  controlPlane:
    ref: {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlaneTemplate, name: base}
  variables:
    - {name: tag, required: false, schema: {openAPIV3Schema: {type: string, default: ""}}}
  patches:
    - name: control-plane
      definitions:
        - selector:
            apiVersion: controlplane.cluster.x-k8s.io/v1beta1
            kind: KubeadmControlPlaneTemplate
            matchResources: {controlPlane: true}
          jsonPatches:
            - {op: add, path: /spec/template/spec/version, valueFrom: {variable: builtin.cluster.topology.version}}
            - {op: add, path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/dns, valueFrom: {template: "imageTag: {{ .tag }}"}} # warning class-patch-failure: makes `imageTag` null
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlaneTemplate
metadata: {name: base}
spec:
  template:
    spec:
      kubeadmConfigSpec:
        clusterConfiguration: {imageRepository: registry.example.com}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata: {name: old}
spec:
  topology:
    class: standard
    version: v1.26.3 # warning kubernetes-support
