---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: north
spec:
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerCluster, name: any}
  controlPlaneEndpoint:
    host: old.example.com
    port: 6443
  clusterNetwork:
    serviceDomain: cluster.local
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: stays
spec:
  clusterName: north
  selector:
    matchLabels: {pool: stays}
  template:
    metadata:
      labels: {pool: stays}
    spec:
      clusterName: north
      version: v1.33.4
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: workers}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: workers
spec:
  template:
    spec:
      preKubeadmCommands:
        - echo one
