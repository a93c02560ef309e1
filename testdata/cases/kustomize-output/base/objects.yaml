apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: general
  annotations:
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: 1
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: 4
spec:
  clusterName: east
  template:
    metadata:
      labels: {gpu: on, tier: "1"}
    spec:
      clusterName: east
      bootstrap: {dataSecretName: general}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: general}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata: {name: east.tools, namespace: fleet}
spec:
  verbosity: 2
  <<: {verbosity: loud}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: only-for-the-build
  annotations: {config.kubernetes.io/local-config: "true"}
spec: {format: none}
