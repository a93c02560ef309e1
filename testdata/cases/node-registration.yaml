apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
skipPhases:
  - addon/kubeproxy # error kubeadm-option: has no phase
nodeRegistration:
  name: first_node # error node-registration: not a valid node name
  criSocket: tcp://localhost:3735 # warning node-registration: puts `unix://` before
  ignorePreflightErrors: [all, Swap] # error kubeadm-option: listed with single checks
  taints:
    - key: dedicated # error node-taints: has no effect
---
apiVersion: kubeadm.k8s.io/v1beta4
kind: ResetConfiguration
criSocket: "://containerd.sock" # error node-registration: not a URL
