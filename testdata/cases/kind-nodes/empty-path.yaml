kind: Cluster
apiVersion: kind.x-k8s.io/v1alpha4
containerdConfigPatches:
  - '[plugins."io.containerd.grpc.v1.cri".registry.mirrors."quay.io"]'
  - 'plugins."io.containerd.grpc.v1.cri".registry.config_path = ""'
nodes:
  - image: kindest/node:v1.35.0
