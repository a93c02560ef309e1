name: oslo
size:
  members: 4 # error etcd-quorum
