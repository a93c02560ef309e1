replicaCount: 2 # error flux-build: no Kubernetes object
