apiVersion: controlplane.cluster.x-k8s.io/v1alpha4 # error api-version
kind: KubeadmControlPlane
metadata:
  name: old
spec:
  replicas: 2 # error etcd-quorum: survive 0 failures
  infrastructureTemplate: {}
