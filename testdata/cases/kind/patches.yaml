apiVersion: kind.x-k8s.io/v1alpha4
kind: Cluster
kubeadmConfigPatches:
  - |
    kind: ClusterConfiguration
    metadata: {name: config}
    apiServer:
      extraArgs:
        insecure-port: "8080" # error unknown-flag: has no flag
        audit-policy-file: /etc/audit.yaml # error unmounted-file: does not mount
        v: 4 # error kind-patch: put it in quotes
  - |
    kind: KubeletConfig # warning kind-patch: names no kind of document
  - |
    apiVersion: kubeadm.k8s.io/v1beta4 # warning kind-patch: kind writes `kubeadm.k8s.io/v1beta3` here
    kind: JoinConfiguration
  - |
    kind: KubeletConfiguration
    imageGCLowThresholdPercent: 90
nodes:
  - role: control-plane
    image: kindest/node:v1.34.0
  - role: worker
    image: kindest/node:v1.34.0
    kubeadmConfigPatches:
      - |
        kind: InitConfiguration # warning kind-patch: this node runs `kubeadm join`
