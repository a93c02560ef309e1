apiVersion: ipam.cluster.x-k8s.io/v1alpha2
kind: InClusterIPPool
metadata: {name: a, namespace: shop}
spec:
  addresses: [10.1.0.10-10.1.0.20]
  prefix: 24
---
apiVersion: ipam.cluster.x-k8s.io/v1alpha2
kind: InClusterIPPool
metadata: {name: b, namespace: shop}
spec:
  addresses: [10.1.0.16/29]  # warning address-pool: has 10.1.0.16 too
  prefix: 24
---
# What it shares is excluded.
apiVersion: ipam.cluster.x-k8s.io/v1alpha2
kind: InClusterIPPool
metadata: {name: c, namespace: shop}
spec:
  addresses: [10.1.0.20-10.1.0.40]
  prefix: 24
  excludedAddresses: [10.1.0.20-10.1.0.23]
---
apiVersion: ipam.cluster.x-k8s.io/v1alpha2
kind: InClusterIPPool
metadata: {name: few, namespace: shop}
spec:
  addresses: [10.2.0.0/30]  # warning address-pool: 4 machines draw on this pool, which has 2
  prefix: 24
  gateway: 10.2.0.1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata: {name: few, namespace: shop}
spec:
  template:
    spec:
      template: node
      network:
        devices:
          - {networkName: servers, addressesFromPools: [{apiGroup: ipam.cluster.x-k8s.io, kind: InClusterIPPool, name: few}]}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: many, namespace: shop}
spec:
  clusterName: till
  replicas: 4
  selector: {}
  template:
    spec:
      clusterName: till
      bootstrap: {dataSecretName: boot}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: few}
---
# These two serve different networks.
apiVersion: ipam.cluster.x-k8s.io/v1alpha2
kind: InClusterIPPool
metadata: {name: left, namespace: shop}
spec:
  addresses: [10.3.0.10-10.3.0.20]
  prefix: 24
---
apiVersion: ipam.cluster.x-k8s.io/v1alpha2
kind: InClusterIPPool
metadata: {name: right, namespace: shop}
spec:
  addresses: [10.3.0.10-10.3.0.20]
  prefix: 24
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata: {name: left, namespace: shop}
spec:
  template:
    spec:
      template: node
      network:
        devices:
          - {networkName: left, addressesFromPools: [{apiGroup: ipam.cluster.x-k8s.io, kind: InClusterIPPool, name: left}]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata: {name: right, namespace: shop}
spec:
  template:
    spec:
      template: node
      network:
        devices:
          - {networkName: right, addressesFromPools: [{apiGroup: ipam.cluster.x-k8s.io, kind: InClusterIPPool, name: right}]}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: left, namespace: shop}
spec:
  clusterName: till
  replicas: 1
  selector: {}
  template:
    spec:
      clusterName: till
      bootstrap: {dataSecretName: boot}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: left}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: right, namespace: shop}
spec:
  clusterName: till
  replicas: 1
  selector: {}
  template:
    spec:
      clusterName: till
      bootstrap: {dataSecretName: boot}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: right}
---
apiVersion: ipam.cluster.x-k8s.io/v1alpha2
kind: InClusterIPPool
metadata: {name: wide, namespace: shop}
spec:
  addresses: [10.4.0.0/24]  # warning address-pool: the API endpoint of the Cluster `till`
  prefix: 24
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: till, namespace: shop, labels: {}}
spec:
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: till}
  controlPlaneEndpoint: {host: 10.4.0.9, port: 6443}
---
apiVersion: ipam.metal3.io/v1alpha1
kind: IPPool
metadata: {name: racks, namespace: shop}
spec:
  namePrefix: racks
  pools: [{start: 10.5.0.10, end: 10.5.0.20}]
  preAllocations:
    first: 10.5.0.11
    second: 10.5.0.11  # warning address-pool: `first` is promised
