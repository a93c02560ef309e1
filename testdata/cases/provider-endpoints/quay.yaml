apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: quay
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: quay}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeCluster, name: quay}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: quay
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: quay}
  kubeadmConfigSpec:
    clusterConfiguration:
      controlPlaneEndpoint: 192.168.4.10:6443 # warning shared-endpoint
