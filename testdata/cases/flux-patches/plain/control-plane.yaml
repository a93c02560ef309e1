# capilint: ignore-file[applied-twice] each Kustomization tries other settings
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: plain
  namespace: fleet
spec:
  replicas: 4 # error etcd-quorum
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
