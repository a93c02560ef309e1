apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: small, namespace: prod}
spec:
  replicas: 1 # error policy/three-machines: small has only 1
  version: v1.32.4 # error policy/three-machines: run 1.33 or later
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: machines}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: large, namespace: prod}
spec:
  replicas: 3
  version: v1.33.4
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: machines}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: small, namespace: lab}
spec:
  replicas: 1
  version: v1.32.4
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: machines}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: exempt, namespace: prod, annotations: {exempt: "yes"}}
spec:
  replicas: 1
  version: v1.32.4
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: machines}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: general, namespace: lab}
spec:
  clusterName: far
  replicas: 30 # warning policy/pool-size: `variables.size <= variables.most`
  template:
    spec:
      clusterName: far
      failureDomain: c # warning policy/pool-size: has capacity
      bootstrap: {dataSecretName: workers}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: machines}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: modest, namespace: lab}
spec:
  clusterName: far
  replicas: 20
  template:
    spec:
      clusterName: far
      failureDomain: b
      bootstrap: {dataSecretName: workers}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: machines}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: batch, namespace: lab}
spec:
  clusterName: far
  replicas: 30
  template:
    spec:
      clusterName: far
      failureDomain: c
      bootstrap: {dataSecretName: workers}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: machines}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: free, namespace: lab, labels: {unbounded: "true"}}
spec:
  clusterName: far
  replicas: 30
  template:
    spec:
      clusterName: far
      failureDomain: c
      bootstrap: {dataSecretName: workers}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: machines}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: owned
  namespace: lab
  labels: {owner: lab-team}
spec:
  paused: true # error policy/lenient: breaks the team's policy `lenient`
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeCluster, name: owned}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: misowned
  namespace: lab
  labels: {owner: ops} # error policy/owner
spec:
  paused: false
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeCluster, name: misowned}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: unowned
  namespace: lab
  labels: {site: east} # error policy/owner: a key that is not there
spec:
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeCluster, name: unowned}
