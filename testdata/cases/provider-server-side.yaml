# args: --server-side
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: nulls
spec:
  template:
    spec:
      instanceType: m6i.large
      sshKeyName: # error server-side-null: `sshKeyName` is null
      additionalTags:
        owner: # error server-side-null: `owner` is null
      instanceMetadataOptions:
        httpTokens:
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPMachineTemplate
metadata:
  name: webhook
spec:
  template:
    spec:
      instanceType: e2-medium
      subnet: # warning server-side-null: may drop it
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: cranes
spec:
  clusterName: harbour
  selector:
    matchLabels:
  template:
    spec:
      clusterName: harbour
      version: v1.34.1
      bootstrap:
        dataSecretName: cranes
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: cranes}
