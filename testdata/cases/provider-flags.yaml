apiVersion: controlplane.cluster.x-k8s.io/v1alpha1 # warning api-version: kamaji 0.19 accepts this
kind: KamajiControlPlane
metadata:
  name: hosted
spec:
  version: v1.34.1
  replicas: 2
  apiServer:
    extraArgs:
      - --profiling
      - --audit-log-maxag=7 # error unknown-flag: write `audit-log-maxage`
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: cranes
spec:
  clusterName: harbour
  template:
    spec:
      clusterName: harbour
      version: v1.34.1+k3s1
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KThreesConfigTemplate, name: cranes}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: cranes}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KThreesConfigTemplate
metadata:
  name: cranes
spec:
  template:
    spec:
      agentConfig:
        kubeletArgs:
          - feature-gates+=ImageVolume=true
          - container-runtime=remote # error unknown-flag
        nodeLabels:
          - node-role.kubernetes.io/crane=true # error node-labels
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: RKE2ConfigTemplate
metadata:
  name: unused
spec:
  template:
    spec:
      agentConfig:
        nodeTaints:
          - tier=gold:NoSchedul # error node-taints
