kind: Cluster
apiVersion: kind.x-k8s.io/v1alpha4
featureGates:
  CoordinatedLeaderElection: true # error flag-combination: coordination.k8s.io/v1beta1
  MutatingAdmissionPolicy: true
runtimeConfig:
  admissionregistration.k8s.io/v1beta1: "true"
containerdConfigPatches:
  - '[plugins."io.containerd.grpc.v1.cri".registry.mirrors."quay.io"]' # warning containerd-config: 2.2.0
nodes:
  - role: worker
    kubeadmConfigPatches:
      - |
        kind: KubeletConfiguration # warning kind-patch: this node joins
        maxPods: 50
      - '{kind: ClusterConfiguration, clusterName: copied}'
  - role: control-plane
    image: kindest/node:v1.35.0
    kubeadmConfigPatches:
      - '{kind: ClusterConfiguration, clusterName: copied}'
