apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v1.34.1
---
apiVersion: kubeadm.k8s.io/v1beta4 # warning unknown-kind: kubeadm ignores the document
kind: KubeProxyConfiguration
mode: nftables
