apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: small
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: small}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerCluster, name: small}
  clusterNetwork:
    pods:
      cidrBlocks: [10.8.0.0/22] # warning address-range: room for 4 nodes and the cluster has 9
    services:
      cidrBlocks: [10.96.0.0/16]
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: small
spec:
  version: v1.34.1
  replicas: 3
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: small}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: web
spec:
  clusterName: small
  replicas: 2
  template:
    spec:
      clusterName: small
      version: v1.34.1
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: web}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: small} # warning unused-template: the control plane's
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: batch
spec:
  clusterName: small
  replicas: 2
  template:
    metadata:
      annotations:
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "5" # warning autoscaler: own annotations
    spec:
      clusterName: small
      version: v1.34.1
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: web}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: shared}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: queue
spec:
  clusterName: small
  replicas: 2
  template:
    spec:
      clusterName: small
      version: v1.34.1
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: queue}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: shared}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: DockerMachineTemplate
metadata:
  name: small
spec:
  template:
    spec:
      customImage: kindest/node:v1.34.1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: DockerMachineTemplate
metadata:
  name: web
spec:
  template:
    spec:
      customImage: kindest/node:v1.34.1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: DockerMachineTemplate
metadata:
  name: batch
spec:
  template:
    spec:
      customImage: kindest/node:v1.34.1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: DockerMachineTemplate
metadata:
  name: shared
spec:
  template:
    spec:
      customImage: kindest/node:v1.34.1
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: same
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: same}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerCluster, name: same}
  clusterNetwork:
    pods:
      cidrBlocks: ["${RANGE}"] # warning address-overlap: one variable
    services:
      cidrBlocks: ["${RANGE}"]
