apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: basic, namespace: shop}
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: VSphereClusterTemplate, name: basic}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: basic}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereClusterTemplate
metadata: {name: basic, namespace: shop}
spec: {template: {spec: {server: vc.example.com}}}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate  # warning provider-gate: off in the ControlPlaneProvider
metadata: {name: basic, namespace: shop}
spec:
  template:
    spec:
      kubeadmConfigSpec:
        initConfiguration: {nodeRegistration: &node {kubeletExtraArgs: [{name: cloud-provider, value: external}]}}
        joinConfiguration: {nodeRegistration: *node}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: north
  namespace: shop
spec:
  topology:
    classRef: {name: basic}
    version: v1.36.0
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy  # warning provider-missing: add the AddonProvider `helm`
metadata: {name: logs, namespace: shop}
spec:
  clusterSelector: {matchLabels: {logs: vector}}
  repoURL: https://charts.example.com
  chartName: logs
