replicas: 4 # warning etcd-quorum: nothing deploys
version: v1.34.1
