# args: --provider-version aws=2.8
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: pinned
spec:
  template:
    spec:
      instanceType: m6i.large
      quantumCores: 2 # error unknown-field: no field `quantumCores`
      hostID: h-1 # error unknown-field: and aws 2.8 does not have it
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2 # error api-version: it arrives in 1.16
kind: VSphereCluster
metadata:
  name: ahead
spec:
  server: vcenter.example.com
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha7
kind: OpenStackCluster
metadata:
  name: served
spec:
  cloudName: lab
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPMachine
metadata:
  name: behind
spec:
  instanceType: e2-medium
  provisioningModel: Cheap # warning invalid-value: older than the built-in table
