apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachine
metadata: {name: one}
spec:
  vmSize: Standard_D4s_v5
  allocatePublicIP: false
  osDisk: {osType: Linux, diskSizeGB: 64}
  identity: SystemAssigned
  systemAssignedIdentityRole:
    name: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03
    scope: /subscriptions/north
  networkInterfaces:
    - subnetName: nodes
      privateIPConfigs: 1
  disableVMBootstrapExtension: false
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachine
metadata: {name: named-subnet}
spec:
  vmSize: Standard_D4s_v5
  osDisk: {osType: Linux}
  networkInterfaces: [{privateIPConfigs: 1}]
  disableVMBootstrapExtension: false
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachineTemplate
metadata: {name: key}
spec:
  template:
    spec:
      vmSize: Standard_D4s_v5
      osDisk: {osType: Linux}
      subnetName: nodes
      sshPublicKey: c3NoLWVkMjU1MTkgQUFBQUMzTnphQzFsWkRJMU5URTU=
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachinePool
metadata: {name: changed}
spec:
  location: westeurope
  template: {vmSize: Standard_D4s_v5, osDisk: {osType: Linux}, disableVMBootstrapExtension: false}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachinePool
metadata: {name: removed}
spec:
  location: westeurope
  template: {vmSize: Standard_D4s_v5, osDisk: {osType: Linux}, disableVMBootstrapExtension: false}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata: {name: inner}
spec:
  identityRef: {kind: AzureClusterIdentity, name: keys}
  location: westeurope
  controlPlaneEndpoint: {host: north.harbour.test, port: 6443}
  bastionSpec: {azureBastion: {sku: Basic}}
  networkSpec:
    controlPlaneOutboundLB: {frontendIPsCount: 1}
    apiServerLB:
      type: Internal
      idleTimeoutInMinutes: 4
      availabilityZones: ["1", "2"]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata: {name: sections}
spec:
  identityRef: {kind: AzureClusterIdentity, name: keys}
  bastionSpec: {azureBastion: {sku: Standard}}
  networkSpec:
    apiServerLB: {type: Internal}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata: {name: made-private}
spec:
  identityRef: {kind: AzureClusterIdentity, name: keys}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata: {name: six}
spec:
  identityRef: {kind: AzureClusterIdentity, name: keys}
  networkSpec:
    vnet: {cidrBlocks: [10.0.0.0/8, "2001:db8::/56"]}
    subnets: [{name: nodes, role: node, cidrBlocks: [10.1.0.0/16, "2001:db8::/64"]}]
    nodeOutboundLB:
      frontendIPsCount: 1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata: {name: spelt-out}
spec:
  identityRef: {kind: AzureClusterIdentity, name: keys}
  bastionSpec: {azureBastion: {sku: Basic}}
  networkSpec:
    apiServerLB:
      availabilityZones: ["1", "2"]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata: {name: first-bastion}
spec:
  identityRef: {kind: AzureClusterIdentity, name: keys}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureClusterTemplate
metadata: {name: base}
spec:
  template:
    spec:
      location: westeurope
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureClusterIdentity
metadata: {name: keys}
spec:
  type: ServicePrincipal
  clientID: harbour
  tenantID: harbour
  allowedNamespaces: {}
