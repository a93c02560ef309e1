apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: edge
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: DockerMachineTemplate
        name: edge
  kubeadmConfigSpec:
    preKubeadmCommands:
      - sed -i "s/NODE_IP/$(hostname -i)/" /run/kubeadm/kubeadm.yaml
    initConfiguration:
      localAPIEndpoint:
        advertiseAddress: NODE_IP
      nodeRegistration:
        name: under_score # error node-registration
