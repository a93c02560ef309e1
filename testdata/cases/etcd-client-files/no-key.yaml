apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v1.34.1
etcd:
  external:
    endpoints: [] # error external-etcd: no endpoints
    certFile: /etc/etcd/client.crt # error external-etcd: without `keyFile`
