apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
clusterName: @NAME@
apiServer:
  certSans: # error unknown-field
@NAMES@
