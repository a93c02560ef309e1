apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: '{{ cluster }}'
spec:
  version: '{{ kubernetes_version }}'
  replicas: 4 # error etcd-quorum
  rolout: {} # error unknown-field
  machineTemplate:
    spec:
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: DockerMachineTemplate
        name: edge
