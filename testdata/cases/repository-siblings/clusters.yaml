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
kind: KubeadmControlPlaneTemplate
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
  labels: {cni: calico, cloud: vsphere}
spec:
  topology:
    classRef: {name: basic}
    version: v1.33.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: south  # warning add-on-missing: a CNI
  namespace: shop
  labels: {cloud: vsphere}
spec:
  topology:
    classRef: {name: basic}
    version: v1.33.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: west  # warning add-on-missing: a cloud controller
  namespace: shop
  labels: {cni: calico}
spec:
  topology:
    classRef: {name: basic}
    version: v1.33.2
---
# Each of these has made a choice.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: east
  namespace: shop
  labels: {cni: none, cloud: vsphere}
spec:
  topology:
    classRef: {name: basic}
    version: v1.33.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: own
  namespace: shop
  labels: {bundle: all}
spec:
  topology:
    classRef: {name: basic}
    version: v1.33.2
