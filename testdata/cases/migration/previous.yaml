apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlaneTemplate
metadata:
  name: standard
spec:
  template:
    spec:
      machineTemplate:
        nodeDrainTimeout: 5m
      kubeadmConfigSpec:
        format: cloud-config
        clusterConfiguration:
          apiServer:
            extraArgs:
              v: "2"
              profiling: "false"
