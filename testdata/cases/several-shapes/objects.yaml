apiVersion: infrastructure.cluster.x-k8s.io/v1
kind: ShedCluster
metadata:
  name: shed
spec:
  racks: [1] # error wrong-type
  door: north
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: DockerMachineTemplate
metadata:
  name: plain
spec:
  template:
    spec:
      customImage: kindest/node:v1.34.1
---
apiVersion: bootstrap.cluster.x-k8s.io/${API}
kind: KubeadmConfigTemplate
metadata:
  name: any
spec:
  template:
    spec:
      file: [] # error unknown-field: `files`
      useExperimentalRetryJoin: true
