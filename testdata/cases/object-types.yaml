apiVersion: cluster.x-k8s.io/v1beta2 # error unknown-kind: has no `kind`
metadata:
  name: nameless-type
---
apiVersion: cluster.x-k8s.io/v1beta2 # error unknown-kind: write `controlplane.cluster.x-k8s.io/`
kind: KubeadmControlPlane
metadata:
  name: wrong-group
---
kind: MachineDeployment # error unknown-kind: has no `apiVersion`
metadata:
  name: no-version
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeploymnet # error unknown-kind: write `MachineDeployment`
metadata:
  name: misspelt
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplates # error unknown-kind: write `KubeadmConfigTemplate`
metadata:
  name: plural
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2 # warning unknown-kind: Machine is not in
kind: Machine
metadata:
  name: may-be-a-providers
---
apiVersion: cluster.x-k8s.io/v1beta9 # error api-version: has no v1beta9 of Cluster
kind: Cluster
metadata:
  name: future
