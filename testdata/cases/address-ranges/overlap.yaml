apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v1.34.1
controlPlaneEndpoint: 10.20.0.5:6443
networking:
  podSubnet: 10.20.0.0/16 # warning address-overlap: holds the control plane's address; warning address-overlap: overlaps the service range
  serviceSubnet: 10.20.128.0/20
---
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
clusterDNS:
  - 10.96.0.10 # warning address-overlap: will not reach the cluster's DNS
  - 169.254.20.10
