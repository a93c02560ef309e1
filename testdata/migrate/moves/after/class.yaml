apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  name: standard
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AcmeClusterTemplate, name: standard}
  controlPlane:
    templateRef:
      apiVersion: controlplane.cluster.x-k8s.io/v1beta2
      kind: KubeadmControlPlaneTemplate
      name: standard
    machineInfrastructure:
      templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AcmeMachineTemplate, name: standard}
  workers:
    machineDeployments:
    - class: general
      rollout:
        strategy:
          type: RollingUpdate
          rollingUpdate:
            maxSurge: 2
      bootstrap:
        templateRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, name: standard}
      infrastructure:
        templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AcmeMachineTemplate, name: standard}
  variables:
  - name: level
    required: false
    schema:
      openAPIV3Schema: {type: string, default: "2"}
  patches:
  - name: control-plane
    definitions:
    - selector:
        apiVersion: controlplane.cluster.x-k8s.io/v1beta2
        kind: KubeadmControlPlaneTemplate
        matchResources: {controlPlane: true}
      jsonPatches:
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs
        value: # between the two of the template
        - name: audit-log-maxage
          value: "30"
        - name: enable-aggregator-routing
          value: "true"
        - name: profiling
          value: "false"
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs/-
        valueFrom:
          template: |
            name: v
            value: {{ .level | quote }}
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/dns
        value: {}
      - op: add
        path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/dns/imageRepository
        value: registry.example.com/coredns
  - name: workers
    enabledIf: '{{ eq .level "2" }}'
    definitions:
    - selector:
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
        kind: KubeadmConfigTemplate
        matchResources:
          machineDeploymentClass: {names: [general]}
      jsonPatches:
      - op: add
        path: /spec/template/spec/joinConfiguration/nodeRegistration/kubeletExtraArgs/0
        valueFrom:
          template: |
            name: cloud-provider
            value: {{ if .level -}} external {{- end }}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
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
              - name: audit-log-maxage
                value: "30"
              - name: profiling
                value: "false"
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: standard
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            - name: max-pods
              value: "110"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: shop
spec:
  topology:
    classRef:
      name: standard
    version: v1.33.4
    workers:
      machineDeployments:
      - class: general
        name: apps
        replicas: 2
        deletion:
          nodeDrainTimeoutSeconds: 3600
        healthCheck:
          enabled: false
