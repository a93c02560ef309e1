apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata:
  name: legacy
spec:
  controlPlaneRef:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: KubeadmControlPlane
    name: legacy
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata:
  name: legacy
spec:
  replicas: 2
  version: 1.31.9
  machineTemplate:
    nodeDrainTimeout: 5m
    infrastructureRef:
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: DockerMachineTemplate
      name: legacy
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
          cloud-provider: external
          feature-gates: ImageVolume=true
      etcd:
        local: {}
        external:
          endpoints: [https://etcd.example.com:2379]
          caFile: /etc/kubernetes/pki/etcd/ca.crt
          certFile: /etc/kubernetes/pki/apiserver-etcd-client.crt
          keyFile: /etc/kubernetes/pki/apiserver-etcd-client.key
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachinePool
metadata:
  name: legacy-pool
  annotations:
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "9"
spec:
  clusterName: legacy
  template:
    spec:
      clusterName: legacy
      version: v1.30.14
      bootstrap:
        configRef:
          apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
          kind: KubeadmConfig
          name: legacy-pool
      infrastructureRef:
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: DockerMachinePool
        name: legacy-pool
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfig
metadata:
  name: legacy-pool
spec:
  format: ignition
  ignition:
    containerLinuxConfig:
      strict: true
  joinConfiguration:
    nodeRegistration:
      name: $${COREOS_EC2_HOSTNAME}
      kubeletExtraArgs:
        keep-terminated-pod-volumes: "false"
