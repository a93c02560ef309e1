apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: copies
spec:
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
  version: v1.34.1
  kubeadmConfigSpec:
    preKubeadmCommands:
      - cp /run/kubeadm/kubeadm.yaml /srv/tokens.csv /var/backups/
      - if [[ -f /run/kubeadm/kubeadm.yaml ]]; then sed -i s/a/b/ /etc/hosts; fi
    clusterConfiguration:
      apiServer:
        extraArgs:
          - name: token-auth-file
            value: /srv/tokens.csv # error unmounted-file: does not mount
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: edits
spec:
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
  version: v1.34.1
  kubeadmConfigSpec:
    preKubeadmCommands:
      - yq -i --from-file /etc/site.yq /run/kubeadm/kubeadm.yaml
    clusterConfiguration:
      apiServer:
        extraArgs:
          - name: token-auth-file
            value: /srv/tokens.csv # warning unmounted-file: a command edits the kubeadm file
