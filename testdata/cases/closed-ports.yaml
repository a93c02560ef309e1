apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: port
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: port}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, name: port}
  clusterNetwork:
    pods:
      cidrBlocks: [10.6.0.0/16] # warning address-overlap: subnet 10.6.1.0/24
    services:
      cidrBlocks: [10.96.0.0/16]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackCluster
metadata:
  name: port
spec:
  identityRef: {name: cloud, cloudName: main}
  managedSubnets: [{cidr: 10.6.1.0/24}]
  managedSecurityGroups: {}
  apiServerPort: 443 # warning closed-port: only port 6443
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: port
spec:
  version: v1.34.1
  replicas: 3
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackMachineTemplate, name: plain}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: ranged
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: ranged}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, name: ranged}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackCluster
metadata:
  name: ranged
spec:
  identityRef: {name: cloud, cloudName: main}
  apiServerPort: 443
  managedSecurityGroups:
    allNodesSecurityGroupRules:
      - {name: low, direction: ingress, portRangeMin: 400, portRangeMax: 500}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: ranged
spec:
  version: v1.34.1
  replicas: 3
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackMachineTemplate, name: plain}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: bare
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: bare}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, name: bare}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackCluster
metadata:
  name: bare
spec:
  identityRef: {name: cloud, cloudName: main}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: bare
spec:
  version: v1.34.1
  replicas: 3
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackMachineTemplate, name: plain}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: rke2
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: RKE2ControlPlane, name: rke2}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, name: rke2}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackCluster
metadata:
  name: rke2
spec:
  identityRef: {name: cloud, cloudName: main}
  apiServerLoadBalancer: # warning closed-port: 9345
    enabled: true
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: RKE2ControlPlane
metadata:
  name: rke2
spec:
  version: v1.34.1+rke2r1
  replicas: 3
  rolloutStrategy: {type: RollingUpdate}
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackMachineTemplate, name: guarded}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: forwarded
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: RKE2ControlPlane, name: forwarded}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackCluster, name: forwarded}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackCluster
metadata:
  name: forwarded
spec:
  identityRef: {name: cloud, cloudName: main}
  apiServerLoadBalancer: {enabled: true, additionalPorts: [9345]}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: RKE2ControlPlane
metadata:
  name: forwarded
spec:
  version: v1.34.1+rke2r1
  replicas: 3
  rolloutStrategy: {type: RollingUpdate}
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackMachineTemplate, name: guarded}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: plain
spec:
  template:
    spec:
      flavor: large
      image: {filter: {name: node}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata:
  name: guarded
spec:
  template:
    spec:
      flavor: large
      image: {filter: {name: node}}
      securityGroups: [{filter: {name: nodes}}]
