apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: trial}
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: trial}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: trial}
spec: # error required-field: machineTemplate
  version: v1.33.2
