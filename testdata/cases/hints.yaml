apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: workers
spec:
  clusterName: edge
  replica: 3 # error unknown-field: write `replicas`
  Version: v1 # error unknown-field: no field `Version`
  minReadySeconds: 5 # error unknown-field: `spec.template.spec.minReadySeconds`
  template:
    spec:
      clusterName: edge
      version: v1.34.1
      nodeDrainTimeout: 10m # error unknown-field: `spec.template.spec.deletion.nodeDrainTimeoutSeconds`, in seconds: `600`
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: workers
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: DockerMachineTemplate
        name: workers
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: node
spec:
  kubeletExtraArgs: [] # error unknown-field: `spec.joinConfiguration.nodeRegistration.kubeletExtraArgs`
  joinConfiguration:
    nodeRegistration:
      criSocket: on # error wrong-type: as a boolean (true)
  files:
    - Path: /etc/motd # error unknown-field: write `path`
      permissions: 0644 # error wrong-type: as a number (420)
  preKubeadmCommands:
    - echo a: b # error wrong-type: quote the whole item
