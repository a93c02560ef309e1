apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
---
# A section for later. # error kubeadm-documents: holds only comments
---
clusterName: harbour # error kubeadm-documents: no `apiVersion` with a group
