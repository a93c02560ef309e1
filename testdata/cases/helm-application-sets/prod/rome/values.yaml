replicas: 6 # error etcd-quorum
