apiVersion: cluster.x-k8s.io/v1beta1
kind: ClusterClass
metadata:
  name: standard
spec:
  infrastructure:
    ref: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AcmeClusterTemplate, name: standard}
  controlPlane:
    ref:
      apiVersion: controlplane.cluster.x-k8s.io/v1beta1
      kind: KubeadmControlPlaneTemplate
      name: standard
    machineInfrastructure:
      ref: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AcmeMachineTemplate, name: standard}
  workers:
    machineDeployments:
    - class: general
      strategy:
        rollingUpdate:
          maxSurge: 2
      template:
        bootstrap:
          ref: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, name: standard}
        infrastructure:
          ref: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AcmeMachineTemplate, name: standard}
  variables:
  - name: level
    required: false
    schema:
      openAPIV3Schema: {type: string, default: "2"}
  patches:
  - name: control-plane
    definitions:
    - selector:
        apiVersion: controlplane.cluster.x-k8s.io/v1beta1
        kind: KubeadmControlPlaneTemplate
        matchResources: {controlPlane: true}
      jsonPatches:
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs/enable-aggregator-routing
        value: "true" # between the two of the template
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs/v
        valueFrom:
          variable: level
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/dns/imageRepository
        value: registry.example.com/coredns
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/files
        value: []
  - name: workers
    enabledIf: '{{ eq .level "2" }}'
    definitions:
    - selector:
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
        kind: KubeadmConfigTemplate
        matchResources:
          machineDeploymentClass: {names: [general]}
      jsonPatches:
      - op: add
        path: /spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/cloud-provider
        valueFrom:
          template: '{{- if .level -}} external {{- end -}}'
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlaneTemplate
metadata:
  name: standard
spec:
  template:
    spec:
      kubeadmConfigSpec:
        clusterConfiguration:
          apiServer:
            extraArgs:
              profiling: "false"
              audit-log-maxage: "30"
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfigTemplate
metadata:
  name: standard
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            max-pods: "110"
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata:
  name: shop
spec:
  topology:
    class: standard
    version: v1.33.4
    workers:
      machineDeployments:
      - class: general
        name: apps
        replicas: 2
        nodeDrainTimeout: 1h
        machineHealthCheck:
          enable: false
