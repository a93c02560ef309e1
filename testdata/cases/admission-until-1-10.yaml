# args: --capi-version 1.9
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata: {name: east, namespace: fleet}
spec:
  version: v1.31.4
  rolloutBefore: {certificatesExpiryDays: 3} # error certificate-validity: at least 7
  rolloutStrategy: {type: OnDelete} # error rollout-strategy: must have the type `RollingUpdate`
  machineTemplate:
    infrastructureRef:
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: DockerMachineTemplate
      name: east
      namespace: shared # error reference-namespace: another namespace
  kubeadmConfigSpec:
    clusterConfiguration:
      dns: {imageTag: v1.11.3.build7}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata:
  name: east
  annotations:
    machineset.cluster.x-k8s.io/skip-preflight-checks: ControlPlaneVersionSkew # error preflight-annotation: of Cluster API 1.9
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "5"
spec:
  clusterName: east
  replicas: 2 # warning autoscaler: each apply puts it back to 2
  template:
    spec:
      clusterName: east
      bootstrap: {dataSecretName: east}
      infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: DockerMachineTemplate, name: east}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata: {name: west}
spec:
  topology:
    class: standard
    version: v1.31.4
    variables:
      - {name: region, value: eu, definitionFrom: inline} # error topology-variable: is retired
