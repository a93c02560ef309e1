replicas: 4 # error etcd-quorum
verbosity: loud
