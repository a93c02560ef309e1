apiVersion: cluster.x-k8s.io/v1beta1 # left: this document cannot be read
kind: Cluster
metadata: {name: broken
