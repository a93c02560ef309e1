# args: --previous previous.yaml
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: moved
spec:
  clusterName: south # error immutable-field: `spec.clusterName` cannot change
  selector:
    matchLabels: {pool: moved}
  template:
    metadata:
      labels: {pool: moved}
    spec:
      clusterName: south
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
  strategy: Reconcile # error immutable-field: the strategy cannot change
  clusterSelector:
    matchLabels:
      cni: cilium # error immutable-field: `spec.clusterSelector` cannot change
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
    name: second # error immutable-field: `spec` cannot change
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: loses-topology
spec: # error immutable-field: topology cannot be removed
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerCluster, name: any}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: gains-topology
spec:
  topology: {classRef: {name: elsewhere}, version: v1.33.4} # error immutable-field: cannot be added
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: loses-reference
spec: # error immutable-field: `controlPlaneRef` cannot be removed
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
  kubeadmConfigSpec: # error immutable-field: cannot be removed as a whole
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
      certificatesDir: /etc/pki # error immutable-field: certificatesDir` cannot change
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
      etcd: # error immutable-field: stacked and external etcd
        local: {dataDir: /var/lib/etcd}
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
          - echo two # error immutable-field: a control plane template cannot change
