apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: one
spec:
  clusterNetwork: {pods: {cidrBlocks: [10.244.0.0/16]}}
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KamajiControlPlane, name: one}
---
apiVersion: controlplane.cluster.x-k8s.io/v1alpha2
kind: KamajiControlPlane
metadata:
  name: one
spec:
  version: 1.34.1
  replicas: 2
  network:
    serviceAddress: 10.244.0.9 # warning address-overlap
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: two
spec:
  clusterNetwork: {pods: {cidrBlocks: [10.244.0.0/16]}}
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: K0smotronControlPlane, name: two}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: K0smotronControlPlane
metadata:
  name: two
spec:
  externalAddress: 192.0.2.40 # warning shared-endpoint: 192.0.2.40:30443
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: three
spec:
  clusterNetwork: {pods: {cidrBlocks: [10.244.0.0/16]}}
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: K0smotronControlPlane, name: three}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: K0smotronControlPlane
metadata:
  name: three
spec:
  externalAddress: 192.0.2.40 # warning shared-endpoint: 192.0.2.40:30443
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: four
spec:
  clusterNetwork: {pods: {cidrBlocks: [10.244.0.0/16]}}
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: K0smotronControlPlane, name: four}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: K0smotronControlPlane
metadata:
  name: four
spec:
  externalAddress: 192.0.2.40
  service: {type: NodePort, apiPort: 30444}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: CK8sControlPlane
metadata:
  name: five
spec:
  version: v1.33.2
  replicas: 2 # warning etcd-quorum
  machineTemplate:
    infrastructureTemplate: {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2, kind: LXCMachineTemplate, name: five}
