apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: cranes
spec:
  template:
    spec:
      instanceType: m6i.large
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata:
  name: harbour
spec:
  region: eu-north-1
  sshKeyName: old
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: AWSManagedControlPlane
metadata:
  name: eks
spec:
  version: v1.33
  accessConfig:
    authenticationMode: api
  encryptionConfig: {resources: [secrets]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata:
  name: quay
spec:
  controlPlaneLoadBalancer:
    loadBalancerType: nlb
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata:
  name: pier
spec:
  controlPlaneLoadBalancer:
    loadBalancerType: nlb
    healthCheckProtocol: TCP
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: ProxmoxMachineTemplate
metadata:
  name: older
spec:
  template:
    spec:
      sourceNode: pve
      numCores: 2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackCluster
metadata:
  name: harbour
spec:
  identityRef: {name: old, cloudName: lab}
  managedSubnets:
    - cidr: 10.6.0.0/24
      dnsNameservers: [192.0.2.1]
  tags: [a]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachineTemplate
metadata:
  name: defaults
spec:
  template:
    spec:
      vmSize: "${SIZE}"
      dataDisks:
        - {nameSuffix: etcd, diskSizeGB: 8}
