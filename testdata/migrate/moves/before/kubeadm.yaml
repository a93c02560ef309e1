apiVersion: kubeadm.k8s.io/v1beta3
kind: ClusterConfiguration
kubernetesVersion: v1.33.4
apiServer:
  timeoutForControlPlane: 10m # slow disks
scheduler:
  extraArgs: {}
etcd:
  local:
    extraArgs:
      snapshot-count: "5000"
