apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v1.34.1
networking:
  podSubnet: 10.244.0.0 # error address-range: not an address range
  serviceSubnet: 10.96.0.0/16,10.97.0.0/16 # error address-range: more than one range of a family
  dnsDomain: Cluster.local. # error address-range: not a valid cluster domain
