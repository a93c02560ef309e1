apiVersion: operator.cluster.x-k8s.io/v1alpha2
kind: CoreProvider
metadata: {name: cluster-api, namespace: capi}
spec:
  version: v1.12.3  # warning provider-release: only from 1.12.8
  configSecret: {name: variables}
  manager:
    featureGates:
      MachinePools: true  # error provider-gate: write `MachinePool`
---
apiVersion: operator.cluster.x-k8s.io/v1alpha2
kind: ControlPlaneProvider
metadata: {name: kubeadm, namespace: capi}
spec:
  version: v1.12.3
---
apiVersion: operator.cluster.x-k8s.io/v1alpha2
kind: InfrastructureProvider
metadata: {name: vsphere, namespace: capi}
spec:
  version: v1.16.0
---
apiVersion: operator.cluster.x-k8s.io/v1alpha2
kind: InfrastructureProvider
metadata: {name: vsphere, namespace: other}  # warning provider-object: allows one
spec:
  version: v1.16.0
---
apiVersion: operator.cluster.x-k8s.io/v1alpha2
kind: IPAMProvider
metadata: {name: in-cluster, namespace: capi}
spec:
  version: v1.1  # error provider-object: no whole semantic version
---
apiVersion: operator.cluster.x-k8s.io/v1alpha2
kind: BootstrapProvider
metadata: {name: k0smotron, namespace: capi}  # warning provider-object: write `k0sproject-k0smotron`
spec:
  version: v1.6.0
---
apiVersion: operator.cluster.x-k8s.io/v1alpha2
kind: BootstrapProvider
metadata: {name: k3s, namespace: capi}
spec:
  version: v0.3.0
  fetchConfig: {url: 'https://example.com/bootstrap-components.yaml'}
---
apiVersion: v1
kind: Secret
metadata: {name: variables, namespace: capi}
stringData: {CLUSTER_TOPOLOGY: 'true'}
