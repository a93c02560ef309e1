apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: edge
spec:
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: RKE2ControlPlane
    name: edge
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: RKE2ControlPlane
metadata:
  name: edge
spec:
  replicas: 2 # warning etcd-quorum: embedded etcd
  version: v1.27.9+rke2r1
  rolloutStrategy: {type: RollingUpdate}
  machineTemplate:
    infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1, kind: AcmeMachineTemplate, name: edge}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: two
spec:
  clusterName: edge
  template:
    spec:
      clusterName: edge
      version: v1.25.0
      bootstrap:
        dataSecretName: ""
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: DockerMachineTemplate
        name: workers
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: three
spec:
  clusterName: edge
  template:
    spec:
      clusterName: edge
      version: v1.24.0 # error version-skew: where 2 are allowed
      bootstrap:
        dataSecretName: ""
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: DockerMachineTemplate
        name: workers
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: ahead
spec:
  clusterName: edge
  template:
    spec:
      clusterName: edge
      version: v1.28.0 # error version-skew
      bootstrap:
        dataSecretName: ""
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: DockerMachinePool
        name: workers
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: waived
  annotations:
    machineset.cluster.x-k8s.io/skip-preflight-checks: KubeadmVersionSkew, KubernetesVersionSkew
spec:
  clusterName: edge
  template:
    spec:
      clusterName: edge
      version: v1.28.0
      bootstrap:
        dataSecretName: ""
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: DockerMachineTemplate
        name: workers
