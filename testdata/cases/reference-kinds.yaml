apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata:
  name: harbour
spec:
  controlPlaneRef:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: KubeadmControlPlaneTemplate # error reference-kind: is only a template
    name: harbour
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AcmeClusterTemplate # warning reference-kind: refer to a AcmeCluster
    name: harbour
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata:
  name: swapped
spec:
  clusterName: harbour
  template:
    spec:
      clusterName: harbour
      bootstrap:
        configRef:
          apiVersion: controlplane.cluster.x-k8s.io/v1beta1 # error reference-kind: use the group `bootstrap.cluster.x-k8s.io`
          kind: KubeadmConfigTemplate
          name: swapped
      infrastructureRef:
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
        kind: KubeadmConfigTemplate # error reference-kind: needs a kind of the infrastructure provider
        name: swapped
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata:
  name: single
spec:
  clusterName: harbour
  template:
    spec:
      clusterName: harbour
      bootstrap:
        configRef:
          apiVersion: bootstrap/cluster.x-k8s.io/v1beta1 # error reference-kind: not an API version
          kind: KubeadmConfigTemplate
          name: single
      infrastructureRef:
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: AcmeMachine # error reference-kind: is no template
        name: single
