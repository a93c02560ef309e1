# The edge cluster.
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata:
  name: edge
spec:
  paused: false
  controlPlaneEndpoint:
    host: "" # the provider fills this in
    port: 0
  clusterNetwork:
    pods:
      cidrBlocks: [192.168.0.0/16]
  controlPlaneRef:
    apiVersion: "controlplane.cluster.x-k8s.io/v1beta1"
    kind: KubeadmControlPlane
    name: edge
    namespace: default # always the same
  infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AcmeCluster, name: edge}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata:
  name: edge
spec:
  replicas: 3
  version: v1.33.4

  # Renew in good time.
  rolloutBefore:
    certificatesExpiryDays: 21
  rolloutStrategy:
    rollingUpdate:
      maxSurge: 1
  remediationStrategy:
    retryPeriod: 1m30s
  machineTemplate:
    nodeDrainTimeout: 10m # databases are slow to leave
    infrastructureRef:
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AcmeMachineTemplate
      name: edge
  kubeadmConfigSpec:
    clusterConfiguration:
      networking:
        podSubnet: 192.168.0.0/16
      apiServer:
        timeoutForControlPlane: 8m
        extraArgs:
          # For the auditors.
          profiling: 'false'
          audit-log-maxage: "30" # a month
          # v: "4"
      scheduler: {}
    initConfiguration:
      nodeRegistration:
        taints: []
        kubeletExtraArgs: &kubelet
          max-pods: "${MAX_PODS}"
          cloud-provider: external
    joinConfiguration:
      discovery:
        timeout: 5m
      nodeRegistration:
        taints: []
        kubeletExtraArgs: *kubelet
    files:
      - path: /etc/motd
        append: false
        content: |
          # Not a comment.
          Welcome.
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata:
  name: edge-apps
spec:
  clusterName: edge
  replicas: 4
  minReadySeconds: 30
  revisionHistoryLimit: 2
  selector:
    matchLabels: {pool: apps}
  strategy:
    type: RollingUpdate
    rollingUpdate:
      deletePolicy: Oldest
    remediation:
      maxInFlight: 1
  template:
    metadata:
      labels: {pool: apps}
    spec:
      clusterName: edge
      version: v1.33.4
      nodeDeletionTimeout: ${GRACE}s
      bootstrap:
        dataSecretName: edge-apps
      infrastructureRef:
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: AcmeMachineTemplate
        name: edge
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineHealthCheck
metadata:
  name: edge-apps
spec:
  clusterName: edge
  selector:
    matchLabels: {pool: apps}
  maxUnhealthy: 50%
  nodeStartupTimeout: 20m
  unhealthyConditions:
    - type: Ready
      status: Unknown
      timeout: 5m
---
apiVersion: v1
kind: ConfigMap
metadata:   {name: untouched}
