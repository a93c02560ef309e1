# args: --previous previous.yaml --capi-version 1.9
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata:
  name: frozen
spec:
  version: v1.31.4_vendor
  machineTemplate:
    infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: DockerMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      networking:
        dnsDomain: north.local # error immutable-field: cannot change before Cluster API 1.11
      etcd: {} # error immutable-field: `etcd.local` cannot be removed
      dns:
        imageTag: v1.12.4 # error coredns-upgrade: cannot migrate a Corefile
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata:
  name: build-tag
spec:
  topology:
    class: elsewhere
    version: v1.31.4+vendor.9 # error version-change: cannot go down
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata:
  name: loses-reference
spec:
  infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: DockerCluster, name: any}
