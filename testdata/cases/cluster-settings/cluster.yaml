apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: scheme
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: scheme}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerCluster, name: scheme}
  controlPlaneEndpoint:
    host: https://api.example.com # error api-endpoint: write the host alone
    port: 6443
