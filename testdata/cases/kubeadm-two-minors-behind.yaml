# args: --kubernetes-version 1.34
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v1.32.1 # error version-format: nothing older than 1.33
