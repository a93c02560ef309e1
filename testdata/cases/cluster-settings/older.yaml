apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v1.33.2
controlPlaneEndpoint: API.example.com:6443 # error api-endpoint: not a host with an optional port
encryptionAlgorithm: ECDSA-P384 # error kubeadm-option: only from 1.34
