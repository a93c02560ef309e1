#cloud-config
write_files:
  - path: /etc/kubeadm.yaml
    content: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      kubernetesVersion: ${version}
      networking:
        podSubnet: 10.0.0.0/33 # error address-range
runcmd:
  - kubeadm init --config /etc/kubeadm.yaml
