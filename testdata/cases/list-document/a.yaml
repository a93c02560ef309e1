- apiVersion: cluster.x-k8s.io/v1beta2 # error yaml-syntax: a list, not an object
  kind: Cluster
