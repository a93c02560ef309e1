apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfigTemplate
metadata:
  name: older
  labels: &labels
    tier: web
  annotations:
    tier: batch # warning duplicate-key: the `<<` below overwrites
    <<: *labels
spec:
  template:
    spec:
      verbosity: 1
      verbosity: 2 # warning duplicate-key: silently drops the first
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            v: "2"
            v: "4" # warning duplicate-arg: silently dropped
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: newer
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            - {name: v, value: "2"}
            - {name: v, value: "4"} # error duplicate-arg: refuses the object
