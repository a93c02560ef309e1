# Findings that capilint leaves out. `capilint --write-baseline` writes this file.
version: 1
findings:
- {file: "clusters/edge.yaml", object: "KubeadmControlPlane/fleet/edge-control-plane", path: "spec.kubeadmConfigSpec.clusterConfiguration.apiServer.extraArgs[].name", rule: "unknown-flag", severity: error, fault: "b33e2a80c880dd4f"}
- {file: "clusters/edge.yaml", object: "KubeadmControlPlane/fleet/edge-control-plane", path: "spec.replicas", rule: "etcd-quorum", severity: error, fault: "0fd671dbd8329dca"}
