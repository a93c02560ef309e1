apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: main
  annotations: {tuning: tuning, region: $(REGION)}
spec:
  replicas: 3
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    preKubeadmCommands:
      - echo $(REGION) $(hostname) $$HOME
      - pull registry.example.com/node:old
    files:
      - {path: /etc/motd, contentFrom: {secret: {name: motd, key: text}}}
      - {path: /etc/issue, contentFrom: {secret: {name: fixed, key: text}}}
    clusterConfiguration:
      apiServer:
        extraArgs:
          - {name: v, value: "1"}
          - {name: profiling, value: "false"}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: spared
spec:
  replicas: 3
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
