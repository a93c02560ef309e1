apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: pier
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: pier}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeCluster, name: pier}
  controlPlaneEndpoint: {host: 192.168.4.10, port: 7443}
