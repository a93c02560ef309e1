# v1beta2 shows a release that minds a null, however old the Cluster is.
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: standard}
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AcmeClusterTemplate, name: base}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: base}
  variables:
    - {name: tag, required: false, schema: {openAPIV3Schema: {type: string, default: ""}}}
  patches:
    - name: control-plane
      definitions:
        - selector:
            apiVersion: controlplane.cluster.x-k8s.io/v1beta2
            kind: KubeadmControlPlaneTemplate
            matchResources: {controlPlane: true}
          jsonPatches:
            - {op: add, path: /spec/template/spec/version, valueFrom: {variable: builtin.cluster.topology.version}}
            - {op: add, path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/dns, valueFrom: {template: "imageTag: {{ .tag }}"}} # error class-patch-failure: makes `imageTag` null
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata: {name: base}
spec:
  template:
    spec:
      kubeadmConfigSpec:
        clusterConfiguration: {imageRepository: registry.example.com}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: old}
spec:
  topology:
    classRef: {name: standard}
    version: v1.26.3
