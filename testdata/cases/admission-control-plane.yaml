apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata: {name: older}
spec:
  version: v1.33 # error version-format: not a whole semantic version
  replicas: 3
  rolloutStrategy:
    rollingUpdate: {maxSurge: 2} # error rollout-strategy: cannot surge by 2
  machineNamingStrategy:
    template: "{{ .cluster.name }}" # error naming-template: lacks `{{ .random }}`
  machineTemplate:
    infrastructureRef: {kind: DockerMachineTemplate, name: older} # error missing-reference: has no `apiVersion`
  kubeadmConfigSpec:
    clusterConfiguration:
      dns: {imageTag: newest} # error image-tag: is not a version
      etcd:
        local: {imageTag: 3.5.21+fips} # error image-tag: not a valid image tag
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: newer}
spec:
  version: v1.33.4
  replicas: 1
  rollout:
    before: {certificatesExpiryDays: 30}
    strategy:
      type: RollingUpdate
      rollingUpdate: {maxSurge: 0} # error rollout-strategy: needs at least 3 replicas
  machineNaming:
    template: "{{ .random }}-{{ .machineSet.name }}" # error naming-template: a key that it is not given
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: newer}
  kubeadmConfigSpec:
    clusterConfiguration:
      certificateValidityPeriodDays: 20 # error certificate-validity: due for renewal as soon as they are made
    initConfiguration:
      timeouts: {controlPlaneComponentHealthCheckSeconds: 300} # error health-timeout: differs between
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata: {name: short-ca}
spec:
  template:
    spec:
      machineNaming:
        template: "{{ .random }}-{{ upper .cluster.name }}" # error naming-template: does not parse
      kubeadmConfigSpec:
        clusterConfiguration:
          caCertificateValidityPeriodDays: 100
          certificateValidityPeriodDays: 200 # warning certificate-validity: outlive their CA
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlaneTemplate
metadata: {name: untyped}
spec:
  template:
    spec:
      machineNamingStrategy:
        template: "Node_{{ .random }}" # error naming-template: which are not valid
      kubeadmConfigSpec: {}
