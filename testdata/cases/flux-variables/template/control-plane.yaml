apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: ${cluster}-control-plane
  namespace: fleet
spec:
  replicas: "${count:=3}"
  version: v${version}
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    preKubeadmCommands:
      - echo $${HOME} ${zone:=a}
      - echo ${regoin} # warning flux-variable: `regoin`
    initConfiguration:
      nodeRegistration:
        kubeletExtraArgs:
          - name: max-pods
            value: "${pods}"
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: left-alone
  namespace: fleet
  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}
spec:
  preKubeadmCommands: ["echo ${HOME}"]
