apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: variables
  namespace: fleet
spec:
  replicas: 3
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration: {apiServer: {certSANs: ["${host}"]}}
    preKubeadmCommands:
      - echo $${disks[@]}
      - echo ${disks[@]} # error flux-build: cannot parse
