apiVersion: kind.x-k8s.io/v1alpha4
kind: Cluster
nodes:
  - image: kindest/node:v1.36.1
    kubeadmConfigPatches:
      - |
        kind: InitConfiguration
        nodeRegistration:
          kubeletExtraArgs:
            node-labels: ingress-ready=true
            max-pods: many # error flag-value: cannot be `many`
