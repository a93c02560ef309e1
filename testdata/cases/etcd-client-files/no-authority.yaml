apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v1.34.1
etcd:
  external: # error external-etcd: without `caFile`
    endpoints: [https://a.example.com:2379]
    certFile: /etc/etcd/client.key # warning external-etcd: look swapped
    keyFile: /etc/etcd/client.crt
