apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: cranes
spec:
  template:
    spec:
      instanceType: m6i.xlarge # error immutable-field: copy the template under a new name
      instanceMetadataOptions: {httpTokens: required}
      publicIP: false
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata:
  name: harbour
spec:
  region: eu-west-1 # error immutable-field: `spec.region` cannot change
  sshKeyName: new
  controlPlaneLoadBalancer: {scheme: internet-facing}
  controlPlaneEndpoint: {host: api.example.com, port: 6443}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: AWSManagedControlPlane
metadata:
  name: eks
spec: # error immutable-field: `spec.encryptionConfig` cannot be removed
  version: v1.32 # error provider-rule: cannot go down from 1.33
  accessConfig:
    authenticationMode: config_map # error provider-rule: cannot go back
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata:
  name: quay
spec:
  controlPlaneLoadBalancer:
    loadBalancerType: disabled # error provider-rule: to or from `disabled`
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata:
  name: pier
spec:
  controlPlaneLoadBalancer:
    loadBalancerType: nlb
    healthCheckProtocol: HTTPS # error provider-rule: only a classic
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: ProxmoxMachineTemplate
metadata:
  name: older
spec:
  template:
    spec:
      sourceNode: pve
      numCores: 4 # warning immutable-field: proxmox 0.7 accepts this
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackCluster
metadata:
  name: harbour
spec:
  identityRef: {name: new, cloudName: lab}
  managedSubnets:
    - cidr: 10.6.0.0/24
      dnsNameservers: [192.0.2.2]
  tags: [b] # error immutable-field: `spec.tags[0]`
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
        - {nameSuffix: etcd, diskSizeGB: 8, lun: 0}
