---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: moved
spec:
  clusterName: north
  selector:
    matchLabels: {pool: moved}
  template:
    metadata:
      labels: {pool: moved}
    spec:
      clusterName: north
      version: v1.33.4
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: workers}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
---
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata:
  name: addons
spec:
  clusterSelector:
    matchLabels:
      cni: calico
  resources: [{kind: ConfigMap, name: cni}]
---
apiVersion: ipam.cluster.x-k8s.io/v1beta2
kind: IPAddressClaim
metadata:
  name: claim
spec:
  poolRef:
    apiGroup: ipam.cluster.x-k8s.io
    kind: InClusterIPPool
    name: first
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: loses-topology
spec:
  topology: {classRef: {name: elsewhere}, version: v1.33.4}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: gains-topology
spec:
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerCluster, name: any}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: loses-reference
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: any}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerCluster, name: any}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: loses-section
spec:
  version: v1.33.4
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    initConfiguration: {skipPhases: [preflight]}
    format: cloud-config
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: moves-certificates
spec:
  version: v1.33.4
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      certificatesDir: /etc/kubernetes/pki
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: switches-etcd
spec:
  version: v1.33.4
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      etcd:
        external: {endpoints: ["https://10.0.0.1:2379"], caFile: /etc/kubernetes/pki/etcd/ca.crt, certFile: /etc/kubernetes/pki/apiserver-etcd-client.crt, keyFile: /etc/kubernetes/pki/apiserver-etcd-client.key}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata:
  name: edited
spec:
  template:
    spec:
      kubeadmConfigSpec:
        preKubeadmCommands:
          - echo one
