apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: standard}
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: DockerClusterTemplate, name: base}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: base}
    healthCheck: # error health-check: no machines to check
      checks: {nodeStartupTimeoutSeconds: 600}
  kubernetesVersions: [v1.33.3]
  workers:
    machineDeployments:
      - class: general
        bootstrap:
          templateRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, name: base}
        infrastructure:
          templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: DockerMachineTemplate, name: base}
        rollout:
          strategy:
            type: RollingUpdate
            rollingUpdate: {maxSurge: 0} # warning rollout-strategy: the pool made from it is refused
        taints:
          - {key: node-role.kubernetes.io/control-plane, effect: NoSchedule, propagation: Always} # warning machine-taints: the pool made from it is refused
  variables:
    - name: region
      required: true
      schema:
        openAPIV3Schema: {type: string}
    - name: zone
      required: false
      schema:
        openAPIV3Schema: {type: string}
    - name: size
      required: false
      schema:
        openAPIV3Schema: {type: integer}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: east
  annotations:
    topology.cluster.x-k8s.io/upgrade-concurrency: "0" # error topology: at least 1
spec:
  topology:
    classRef: {name: standard}
    version: v1.33.4 # error class-versions: does not offer v1.33.4
    variables: # error topology-variable: requires the variable `region`
      - {name: zone} # error topology-variable: neither a value nor a default
      - {name: size, value: large} # error topology-variable: must be a whole number
      - {name: colour, value: red} # error topology-variable: defines no variable `colour`
    workers:
      machineDeployments:
        - {name: gpu, class: generl} # error topology: `general`
        - name: general
          class: general
          replicas: 2 # error autoscaler: that the autoscaler manages
          metadata:
            annotations:
              cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
              cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "3"
          healthCheck: {enabled: true} # error health-check: neither the Cluster nor its class defines it
