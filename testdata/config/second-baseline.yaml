# Findings that capilint leaves out. `capilint --write-baseline` writes this file.
version: 2
findings:
- {file: "clusters/edge.yaml", object: "KubeadmControlPlane/fleet/edge-control-plane", path: "spec.kubeadmConfigSpec.clusterConfiguration.apiServer.extraArgs[].name", rule: "unknown-flag", severity: error, fault: "e683c431a505fddd"}
- {file: "clusters/edge.yaml", object: "KubeadmControlPlane/fleet/edge-control-plane", path: "spec.replicas", rule: "etcd-quorum", severity: error, fault: "63586f3cb7e7ecea"}
