# args: --previous previous.yaml
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata:
  name: standard
spec:
  template:
    spec:
      machineTemplate:
        spec:
          deletion:
            nodeDrainTimeoutSeconds: 300
      kubeadmConfigSpec:
        clusterConfiguration:
          apiServer:
            extraArgs:
              - name: profiling
                value: "false"
              - name: v
                value: "2"
