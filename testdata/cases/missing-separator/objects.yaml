apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: DockerMachineTemplate
metadata:
  name: one
spec:
  template:
    spec:
      customImage: kindest/node:v1.34.1
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2 # warning dropped-text: no `---`
kind: DockerMachineTemplate
metadata:
  name: two
spec:
  template:
    spec:
      customImage: kindest/node:v1.34.1
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDrainRule
metadata: {name: one}
spec: {drain: {behavior: Skip}}
apiVersion: cluster.x-k8s.io/v1beta2 # warning duplicate-key: no `---`
kind: MachineDrainRule
metadata: {name: two}
spec: {drain: {behavior: Drain}}
