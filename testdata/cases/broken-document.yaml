apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
	name: tabs # error yaml-syntax: tab
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: edge
spec:
  version: v1.34.1
  replicas: 0 # error etcd-quorum
  machineTemplate:
    spec:
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: DockerMachineTemplate
        name: edge
