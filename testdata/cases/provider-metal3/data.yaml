apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: Metal3DataTemplate
metadata:
  name: shared
spec:
  clusterName: quay # warning reference-name: belongs to another cluster
