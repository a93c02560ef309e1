apiVersion: controlplane.cluster.x-k8s.io/v1alpha4 # warning api-version: last served by Cluster API 1.5
kind: KubeadmControlPlane
metadata:
  name: old
spec:
  replicas: 2 # error etcd-quorum: survive 0 failures
  infrastructureTemplate: {}
