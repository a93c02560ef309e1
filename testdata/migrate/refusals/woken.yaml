# The patch selects nothing today, and would select the template once that has moved.
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlaneTemplate
metadata:
  name: woken
spec:
  template:
    spec:
      kubeadmConfigSpec:
        preKubeadmCommands: [date]
---
apiVersion: cluster.x-k8s.io/v1beta2 # left: could replace machines
kind: ClusterClass
metadata:
  name: woken
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AcmeClusterTemplate, name: one}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlaneTemplate, name: woken}
  patches:
    - name: a
      definitions:
        - selector: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, matchResources: {controlPlane: true}}
          jsonPatches:
            - {op: add, path: /spec/template/spec/kubeadmConfigSpec/postKubeadmCommands, value: [date]}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: woken
spec:
  topology:
    classRef: {name: woken}
    version: v1.34.1
    controlPlane: {replicas: 3}
