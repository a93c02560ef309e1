---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata:
  name: frozen
spec:
  version: v1.31.4
  machineTemplate:
    infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: DockerMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      networking:
        dnsDomain: cluster.local
      etcd:
        local: {dataDir: /var/lib/etcd}
      dns:
        imageTag: v1.12.1
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata:
  name: build-tag
spec:
  topology:
    class: elsewhere
    version: v1.31.4+vendor.10
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata:
  name: loses-reference
spec:
  infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: DockerCluster, name: any}
  controlPlaneRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlane, name: any}
