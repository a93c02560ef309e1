apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v1.34.1
networking:
  podSubnet: 10.244.0.0/25,fd00:1::/40 # error address-range: smaller than the /24; error address-range: more than 16 bits larger
  serviceSubnet: 172.0.0.0/8 # error address-range: too large
controllerManager:
  extraArgs:
    - name: node-cidr-mask-size # error address-range: which of the two families
      value: "26"
