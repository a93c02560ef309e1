replicas: 4 # capilint: ignore[etcd-quorum] while one member is replaced
