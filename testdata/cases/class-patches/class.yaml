apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  name: standard
spec:
  infrastructure:
    templateRef:
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: DockerClusterTemplate
      name: standard
  controlPlane:
    templateRef:
      apiVersion: controlplane.cluster.x-k8s.io/v1beta2
      kind: KubeadmControlPlaneTemplate
      name: standard
  variables:
    - name: registry
      required: false
      schema:
        openAPIV3Schema:
          type: string
          default: registry.k8s.io
  patches:
    - name: commands
      definitions:
        - selector:
            apiVersion: controlplane.cluster.x-k8s.io/v1beta2
            kind: KubeadmControlPlaneTemplate
            matchResources:
              controlPlane: true
          jsonPatches:
            - op: add
              path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs/-
              value:
                name: profiling # error duplicate-arg
                value: "true"
            - op: add
              path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs/-
              value:
                name: cloud-provider # error unknown-flag: kube-apiserver 1.34
                value: "2"
            - op: add
              path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/imageRepository
              valueFrom:
                variable: registry
            - op: add
              path: /spec/template/spec/kubeadmConfigSpec/ntp/servers # error class-patch-failure: `/spec/template/spec/kubeadmConfigSpec/ntp`
              value: [time.example.com]
            - op: add
              path: /spec/template/spec/kubeadmConfigSpec/verbosity
              valueFrom:
                template: '{{ bcrypt "unknown" }}'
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
              - name: profiling
                value: "false"
