apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: drifting
spec:
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  version: v1.34.1
  replicas: 3
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
          - name: bind-address
            value: 192.0.2.10 # warning shared-node-value: can belong to only one
    initConfiguration:
      localAPIEndpoint:
        bindPort: 8443 # warning node-drift: later ones on 6443
      nodeRegistration:
        kubeletExtraArgs:
          - {name: cloud-provider, value: external}
    joinConfiguration:
      nodeRegistration: # warning node-drift: get no provider ID
        name: master # error shared-node-value: only one of them can join
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: azure
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: azure}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureCluster, name: azure}
  clusterNetwork:
    apiServerPort: 443 # warning node-drift: Azure's load balancer
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: azure
spec:
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  version: v1.34.1
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: workers
spec:
  template:
    spec:
      initConfiguration: # warning ignored-setting: workers only join
        nodeRegistration:
          kubeletExtraArgs:
            - {name: max-pods, value: "50"}
