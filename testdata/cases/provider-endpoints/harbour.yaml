apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: harbour
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: harbour}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeCluster, name: harbour}
  clusterNetwork:
    pods: {cidrBlocks: [192.168.0.0/16]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1
kind: AcmeCluster
metadata:
  name: harbour
spec:
  controlPlaneEndpoint:
    host: 192.168.4.10 # warning address-overlap: so a pod can be given its address; warning shared-endpoint: 192.168.4.10:6443
    port: 6443
