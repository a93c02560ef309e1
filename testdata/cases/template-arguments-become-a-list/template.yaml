apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata: {name: east}
spec:
  template:
    spec:
      kubeadmConfigSpec:
        clusterConfiguration:
          apiServer:
            extraArgs:
              - {name: v, value: "2"}
              - {name: profiling, value: "false"}
              - {name: audit-log-maxage, value: "90"} # error immutable-field
