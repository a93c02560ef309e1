replicas: 3
version: v1.34.1
args: {}
