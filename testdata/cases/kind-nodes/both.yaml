kind: Cluster
apiVersion: kind.x-k8s.io/v1alpha4
containerdConfigPatches:
  - '[plugins."io.containerd.grpc.v1.cri".registry.mirrors."quay.io"]' # error containerd-config: beside
  - 'plugins."io.containerd.grpc.v1.cri".registry.config_path = "/etc/containerd/certs.d"'
