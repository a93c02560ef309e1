apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: edge
  namespace: fleet
spec:
  clusterNetwork:
    pods:
      cidrBlocks: [10.244.0.0/16]
    services:
      cidrBlocks: [10.96.0.0/12]
  controlPlaneEndpoint:
    host: 192.0.2.10
    port: 6443
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: KubeadmControlPlane
    name: edge-control-plane
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: DockerCluster
    name: edge
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: edge-control-plane
  namespace: fleet
spec:
  replicas: 3
  version: v1.34.1
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 0
  machineTemplate:
    spec:
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: DockerMachineTemplate
        name: edge-control-plane
      deletion:
        nodeDrainTimeoutSeconds: 300
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        certSANs: [api.example.com, 192.0.2.10]
        extraArgs:
          - name: audit-policy-file
            value: /etc/audit/policy.yaml
          - name: enable-admission-plugins
            value: NodeRestriction
          - name: event-ttl
            value: 24h
        extraVolumes:
          - name: audit
            hostPath: /etc/audit
            mountPath: /etc/audit
            pathType: Directory
      etcd:
        local:
          extraArgs:
            - name: quota-backend-bytes
              value: "4294967296"
    files:
      - path: /etc/audit/policy.yaml
        permissions: "0600"
        content: |
          {apiVersion: audit.k8s.io/v1, kind: Policy,
           rules: [{level: Metadata}]}
    initConfiguration:
      nodeRegistration:
        name: '{{ local_hostname }}'
        kubeletExtraArgs:
          - name: cloud-provider
            value: external
    joinConfiguration:
      nodeRegistration:
        name: '{{ local_hostname }}'
        kubeletExtraArgs:
          - name: cloud-provider
            value: external
    preKubeadmCommands:
      - swapoff -a
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: edge-workers
  namespace: fleet
spec:
  clusterName: edge
  replicas: 5
  selector:
    matchLabels:
      pool: general
  template:
    metadata:
      labels:
        pool: general
    spec:
      clusterName: edge
      version: v1.34.0
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: edge-workers
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: DockerMachineTemplate
        name: edge-workers
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: edge-workers
  namespace: fleet
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            - name: cloud-provider
              value: external
            - name: node-labels
              value: example.com/pool=general,example.com/id={{ v1.instance_id }}
          taints:
            - key: example.com/general
              effect: PreferNoSchedule
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: edge-workers
  namespace: fleet
spec:
  clusterName: edge
  selector:
    matchLabels:
      pool: general
  checks:
    nodeStartupTimeoutSeconds: 600
    unhealthyNodeConditions:
      - type: Ready
        status: "False"
        timeoutSeconds: 300
  remediation:
    triggerIf:
      unhealthyLessThanOrEqualTo: 40%
