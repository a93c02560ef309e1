# args: --helm chart
replicas: 4 # error etcd-quorum
verbosity: loud
