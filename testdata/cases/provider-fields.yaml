apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: evidence
spec:
  template:
    spec:
      instanceType: m6i.large
      sshKeyname: ops # error unknown-field: wrong letter case
      iamInstanceProfil: nodes # error unknown-field: write `iamInstanceProfile`
      size: 50 # error unknown-field: does not belong at this level
      quantumCores: 2 # warning unknown-field: may have this field
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: versions
spec:
  template:
    spec:
      template: ubuntu
      namingStrategy: {} # error unknown-field: is a field of v1beta1
      network:
        devices:
          - networkName: nodes
        dhcp4: true # error unknown-field: indent it into an item of `devices`
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1 # warning api-version: move it to v1beta2
kind: AWSCluster
metadata:
  name: retired
spec:
  region: eu-north-1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha7 # warning api-version: 0.11 was the last to
kind: OpenStackCluster
metadata:
  name: dropped
spec:
  cloudName: lab
---
# A version that no table has is skipped.
apiVersion: infrastructure.cluster.x-k8s.io/v1beta9
kind: AWSCluster
metadata:
  name: future
spec:
  anything: true
---
# Only the older of the known releases have `bootstrapped`.
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: DockerMachine
metadata:
  name: older
spec:
  bootstrapped: true
---
# The webhook fills the whole spec in.
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: RKE2ConfigTemplate
metadata:
  name: bare
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachinePool
metadata:
  name: zeroed
spec: # warning required-field: may fill it with an empty value
  template: {vmSize: Standard_D2s_v5, osDisk: {osType: Linux}}
