apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlaneTemplate
metadata:
  name: subnet
spec:
  template:
    spec:
      kubeadmConfigSpec:
        clusterConfiguration:
          networking: {podSubnet: 10.8.0.0/16} # left: the Cluster does not state it
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  name: subnet
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AcmeClusterTemplate, name: one}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlaneTemplate, name: subnet}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: subnet
spec:
  topology:
    classRef: {name: subnet}
    version: v1.33.4
