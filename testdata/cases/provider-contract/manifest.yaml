apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: cranes
spec:
  clusterName: harbour
  template:
    spec:
      clusterName: harbour
      version: v1.34.1
      bootstrap:
        dataSecretName: cranes
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: cranes}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1
kind: AcmeMachineTemplate
metadata:
  name: cranes
spec:
  template:
    spec:
      size: large # warning ineffective-change: either its provider refuses it
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: tugs
spec:
  clusterName: harbour
  template:
    spec:
      clusterName: harbour
      version: v1.34.1
      bootstrap:
        dataSecretName: tugs
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: tugs}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1
kind: AcmeMachineTemplate
metadata:
  name: tugs
spec:
  template:
    spec:
      size: large # warning ineffective-change: may well refuse it
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: pilots
spec:
  clusterName: harbour
  template:
    spec:
      clusterName: harbour
      version: v1.34.1
      bootstrap:
        dataSecretName: pilots
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: Metal3MachineTemplate, name: pilots}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: Metal3MachineTemplate
metadata:
  name: pilots
spec:
  template:
    spec:
      customDeploy: {method: install} # warning ineffective-change: only later ones
---
apiVersion: infrastructure.cluster.x-k8s.io/v1
kind: AcmeCluster
metadata:
  name: harbour
spec:
  controlPlaneEndpoint:
    host: 192.0.2.11 # warning disruptive-change: keep the old endpoint
    port: 6443
---
apiVersion: controlplane.cluster.x-k8s.io/v1
kind: AcmeControlPlane
metadata:
  name: harbour
spec:
  version: v1.34.1 # warning version-change: skips a minor
  machineTemplate:
    infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1, kind: AcmeMachineTemplate, name: tugs}
