apiVersion: kind.x-k8s.io/v1alpha4
kind: Cluster
name: 2024
featureGates:
  NoSuchGate: true # warning feature-gate: has no feature gate
runtimeConfig:
  api/alpha: true
networking:
  podSubnet: fd00::/56 # error kind-config: for an `ipv4` cluster
  disableCNI: true # error kind-config: no field `disableCNI`
containerdConfigPatches:
  - |
    [plugins."io.containerd.grpc.v1.cri".registry # error kind-config: not TOML
nodes: # error kind-config: every node is a worker
  - role: worker
    labels:
      node-role.kubernetes.io/build: "" # error node-labels: may not give itself
    extraPortMappings:
      - {containerPort: 80, hostPort: 8080, protocol: tcp}
  - role: worker
    extraPortMappings:
      - {containerPort: 81, hostPort: 8080} # error kind-config: mapped twice
