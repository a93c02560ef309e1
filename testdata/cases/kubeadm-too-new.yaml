# args: --kubernetes-version 1.30
apiVersion: kubeadm.k8s.io/v1beta4 # error api-version: arrives in 1.31
kind: InitConfiguration
