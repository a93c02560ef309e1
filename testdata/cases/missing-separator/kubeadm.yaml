apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
apiVersion: kubeadm.k8s.io/v1beta4 # error duplicate-key: InitConfiguration above it is lost
kind: ClusterConfiguration
