# args: --capi-version 1.1
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata: {name: quay}
spec:
  version: ${VERSION}
  machineTemplate:
    infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: RackMachineTemplate, name: quay}
  kubeadmConfigSpec:
    clusterConfiguration:
      controllerManager:
        extraArgs: {cloud-provider: aws}
