# The edge cluster.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: edge
spec:
  # the provider fills this in
  clusterNetwork:
    pods:
      cidrBlocks: [192.168.0.0/16]
  controlPlaneRef:
    apiGroup: "controlplane.cluster.x-k8s.io"
    kind: KubeadmControlPlane
    name: edge
    # always the same
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeCluster, name: edge}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: edge
spec:
  replicas: 3
  version: v1.33.4

  rollout:
    # Renew in good time.
    before:
      certificatesExpiryDays: 21
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
  remediation:
    retryPeriodSeconds: 90
  machineTemplate:
    spec:
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AcmeMachineTemplate
        name: edge
      deletion:
        nodeDrainTimeoutSeconds: 600 # databases are slow to leave
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
          - name: audit-log-maxage
            value: "30" # a month
          # For the auditors.
          - name: profiling
            value: 'false'
          # v: "4"
    initConfiguration:
      nodeRegistration:
        taints: []
        kubeletExtraArgs: &kubelet
          - name: cloud-provider
            value: external
          - name: max-pods
            value: "${MAX_PODS}"
      timeouts:
        controlPlaneComponentHealthCheckSeconds: 480
    joinConfiguration:
      nodeRegistration:
        taints: []
        kubeletExtraArgs: *kubelet
      timeouts:
        controlPlaneComponentHealthCheckSeconds: 480
        tlsBootstrapSeconds: 300
    files:
      - path: /etc/motd
        content: |
          # Not a comment.
          Welcome.
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: edge-apps
spec:
  clusterName: edge
  replicas: 4
  selector:
    matchLabels: {pool: apps}
  rollout:
    strategy:
      type: RollingUpdate
  deletion:
    order: Oldest
  remediation:
    maxInFlight: 1
  template:
    metadata:
      labels: {pool: apps}
    spec:
      clusterName: edge
      version: v1.33.4
      deletion:
        nodeDeletionTimeoutSeconds: ${GRACE}
      bootstrap:
        dataSecretName: edge-apps
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AcmeMachineTemplate
        name: edge
      minReadySeconds: 30
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: edge-apps
spec:
  clusterName: edge
  selector:
    matchLabels: {pool: apps}
  remediation:
    triggerIf:
      unhealthyLessThanOrEqualTo: 50%
  checks:
    nodeStartupTimeoutSeconds: 1200
    unhealthyNodeConditions:
      - type: Ready
        status: Unknown
        timeoutSeconds: 300
---
apiVersion: v1
kind: ConfigMap
metadata:   {name: untouched}
