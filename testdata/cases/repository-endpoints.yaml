apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: basic, namespace: shop}
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: VSphereClusterTemplate, name: basic}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: basic}
  variables: [{name: host, required: true, schema: {openAPIV3Schema: {type: string}}}]
  patches:
    - name: host
      definitions:
        - selector: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: VSphereClusterTemplate, matchResources: {infrastructureCluster: true}}
          jsonPatches:
            - {op: add, path: /spec/template/spec/controlPlaneEndpoint, value: {port: 6443}}
            - {op: add, path: /spec/template/spec/controlPlaneEndpoint/host, valueFrom: {variable: host}}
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
spec:
  topology:
    classRef: {name: basic}
    version: v1.33.2
    variables: [{name: host, value: 10.0.0.5}]  # warning shared-endpoint
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: south
  namespace: shop
spec:
  topology:
    classRef: {name: basic}
    version: v1.33.2
    variables: [{name: host, value: 10.0.0.5}]  # warning shared-endpoint
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: west
  namespace: shop
spec:
  topology:
    classRef: {name: basic}
    version: v1.33.2
    variables: [{name: host, value: 10.0.0.6}]
