apiVersion: kubeadm.k8s.io/v1beta3
kind: ClusterConfiguration
kubernetesVersion: v1.34.1
clusterName: one
clusterName: two # error duplicate-key: written twice
apiServer:
  extraArgs: &shared
    profiling: "false"
    v: "2"
controllerManager:
  extraArgs:
    <<: *shared
    v: "4" # error duplicate-key: both merged in and written out
scheduler:
  extraArgs:
    v: "2"
    v: "4" # error duplicate-arg: `kubeadm config validate` fails
---
apiVersion: kubeadm.k8s.io/v1beta3
kind: ClusterConfiguration # error kubeadm-documents: a second ClusterConfiguration
