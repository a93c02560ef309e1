apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v1.34.1
etcd:
  external:
    endpoints: [https://a.example.com:2379]
    keyFile: /etc/etcd/client.key # error external-etcd: without `certFile`
