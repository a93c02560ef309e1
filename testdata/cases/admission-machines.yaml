apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: general
  annotations:
    machineset.cluster.x-k8s.io/skip-preflight-checks: KubeadmVersionSkw # error preflight-annotation: `KubeadmVersionSkew`
    cluster.k8s.io/cluster-api-autoscaler-node-group-max-size: "5" # warning autoscaler: does not read this prefix
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: few # warning autoscaler: needs both sizes; warning autoscaler: not a whole number
spec:
  clusterName: east
  replicas: -1 # error invalid-value: negative
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate: {maxSurge: 0} # error rollout-strategy: by default
  remediation: {maxInFlight: "2"} # error rollout-strategy: not a percentage
  template:
    spec:
      clusterName: west # error pool-cluster-name: another cluster
      bootstrap: {} # error missing-reference: neither `configRef` nor `dataSecretName`
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: general}
      taints:
        - {key: node.kubernetes.io/unreachable, effect: NoSchedule, propagation: Always} # error machine-taints: a controller manages
        - {key: node-role.kubernetes.io/master, effect: NoSchedule, propagation: Always} # error machine-taints: is retired
        - {key: node-role.kubernetes.io/control-plane, effect: NoSchedule, propagation: Always} # error machine-taints: a worker cannot
        - {key: example.com/a-name-that-runs-on-well-past-the-sixty-three-characters-allowed-here, effect: NoSchedule, propagation: Always} # error machine-taints: not a valid taint key
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: scaled
  annotations:
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: many # error autoscaler: not a whole number
spec:
  clusterName: east
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 0 # error rollout-strategy: both 0
        maxUnavailable: 0
  template:
    spec:
      clusterName: east
      bootstrap: {dataSecretName: scaled}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: scaled}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: batch
  annotations:
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "6" # warning autoscaler: above the maximum
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "2"
spec:
  clusterName: east
  template:
    spec:
      clusterName: east
      bootstrap: {dataSecretName: batch}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachinePool, name: batch}
      taints: # error machine-taints: a MachinePool cannot have taints
        - {key: example.com/batch, effect: NoSchedule, propagation: Always}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata: {name: workers}
spec:
  clusterName: east
  selector: {matchLabels: {tier: workers}}
  checks:
    nodeStartupTimeoutSeconds: 10 # error health-check: less than 30 seconds
    unhealthyMachineConditions:
      - {type: Ready, status: "False", timeoutSeconds: 60} # error health-check: depends on the health check itself
