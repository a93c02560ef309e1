apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v1.34.1
networking:
  podSubnet: 10.244.0.0/29 # error address-range: fewer than 14 addresses
  serviceSubnet: 10.96.0.0/29 # error address-range: too small
