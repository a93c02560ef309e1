# args: --previous previous.yaml --capi-version 1.13
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: four-numbers
spec:
  version: v1.33.4.1 # error version-change: cannot be compared
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
