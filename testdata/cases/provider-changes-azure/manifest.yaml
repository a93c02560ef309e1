apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachine
metadata: {name: one}
spec:
  vmSize: Standard_D4s_v5
  allocatePublicIP: true # error immutable-field: allocatePublicIP
  osDisk: {osType: Linux, diskSizeGB: 128} # error immutable-field: osDisk.diskSizeGB
  identity: SystemAssigned
  systemAssignedIdentityRole:
    name: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d04 # error immutable-field: systemAssignedIdentityRole.name
    scope: /subscriptions/south # error immutable-field: systemAssignedIdentityRole.scope
  diagnostics: {boot: {storageAccountType: Disabled}} # error immutable-field: diagnostics.boot.storageAccountType
  networkInterfaces:
    - subnetName: edge # error immutable-field: networkInterfaces[0].subnetName
      privateIPConfigs: 2 # error immutable-field: networkInterfaces[0].privateIPConfigs
  disableVMBootstrapExtension: true # error immutable-field: disableVMBootstrapExtension
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachine
metadata: {name: named-subnet}
spec: # error immutable-field: disableVMBootstrapExtension
  vmSize: Standard_D4s_v5
  osDisk: {osType: Linux}
  networkInterfaces: [{subnetName: nodes}]
  diagnostics: {boot: {storageAccountType: Managed}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachineTemplate
metadata: {name: key}
spec:
  template:
    spec: # error immutable-field: sshPublicKey
      vmSize: Standard_D4s_v5
      osDisk: {osType: Linux}
      subnetName: edge # error immutable-field: subnetName
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachinePool
metadata: {name: changed}
spec:
  location: westeurope
  template: {vmSize: Standard_D4s_v5, osDisk: {osType: Linux}, disableVMBootstrapExtension: true} # error immutable-field: template.disableVMBootstrapExtension
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachinePool
metadata: {name: removed}
spec:
  location: westeurope
  template: {vmSize: Standard_D4s_v5, osDisk: {osType: Linux}} # error immutable-field: template.disableVMBootstrapExtension
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata: {name: inner}
spec:
  identityRef: {kind: AzureClusterIdentity, name: keys}
  location: northeurope # error immutable-field: location
  controlPlaneEndpoint: {host: south.harbour.test, port: 6443} # error immutable-field: controlPlaneEndpoint.host
  cloudProviderConfigOverrides: {backOffs: {cloudProviderBackoff: true}} # error immutable-field: cloudProviderConfigOverrides.backOffs.cloudProviderBackoff
  bastionSpec: {azureBastion: {sku: Standard}} # error immutable-field: bastionSpec.azureBastion.sku
  networkSpec:
    controlPlaneOutboundLB: {frontendIPsCount: 2} # error immutable-field: networkSpec.controlPlaneOutboundLB.frontendIPsCount
    apiServerLB:
      type: Internal
      name: api # error immutable-field: networkSpec.apiServerLB.name
      idleTimeoutInMinutes: 10 # error immutable-field: networkSpec.apiServerLB.idleTimeoutInMinutes
      availabilityZones: ["1", "3"] # error provider-rule: a load balancer's zones cannot change
      frontendIPs: [{name: front, privateIP: 10.0.0.50}] # error provider-rule: the API server's load balancer cannot move from 10.0.0.100
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata: {name: sections}
spec: # error immutable-field: bastionSpec.azureBastion
  identityRef: {kind: AzureClusterIdentity, name: keys}
  networkSpec:
    apiServerLB: {type: Internal}
    controlPlaneOutboundLB: {frontendIPsCount: 1} # error immutable-field: networkSpec.controlPlaneOutboundLB
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata: {name: made-private}
spec:
  identityRef: {kind: AzureClusterIdentity, name: keys}
  networkSpec: {apiServerLB: {type: Internal}} # error immutable-field: networkSpec.apiServerLB.type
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
      frontendIPsCount: 2
      name: outbound # error provider-rule: the nodes' load balancer cannot change its `name`
      idleTimeoutInMinutes: 10 # error provider-rule: the nodes' load balancer cannot change its
      availabilityZones: ["1"] # error provider-rule: a load balancer's zones cannot change
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata: {name: spelt-out}
spec:
  identityRef: {kind: AzureClusterIdentity, name: keys}
  resourceGroup: spelt-out
  bastionSpec: {azureBastion: {name: spelt-out-azure-bastion, subnet: {cidrBlocks: [10.255.255.224/27]}}}
  networkSpec:
    apiServerLB:
      availabilityZones: ["2", "1"]
      name: spelt-out-public-lb
      idleTimeoutInMinutes: 4
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata: {name: first-bastion}
spec:
  identityRef: {kind: AzureClusterIdentity, name: keys}
  bastionSpec: {azureBastion: {name: jump, sku: Standard}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureClusterTemplate
metadata: {name: base}
spec:
  template:
    spec:
      location: northeurope # error immutable-field: location
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureClusterIdentity
metadata: {name: keys}
spec:
  type: WorkloadIdentity # error immutable-field: type
  clientID: harbour
  tenantID: harbour
  allowedNamespaces: {}
