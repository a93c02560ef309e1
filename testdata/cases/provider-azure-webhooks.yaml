apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: north
spec:
  clusterNetwork: {services: {cidrBlocks: [172.20.0.0/16]}}
  controlPlaneRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedControlPlane, name: north}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata:
  name: north
  labels: {cluster.x-k8s.io/cluster-name: north}
spec:
  location: westeurope
  subscriptionID: harbour
  identityRef: {kind: AzureClusterIdentity, name: main}
  version: v1.33.2
  dnsServiceIP: 172.20.0.53 # error provider-rule: ends in `.10`
  networkDataplane: cilium
  networkPluginMode: overlay
  networkPolicy: calico # error provider-rule: to `cilium`
  autoscalerProfile:
    newPodScaleUpDelay: "10" # error provider-rule: not a duration
  virtualNetwork:
    name: north
    cidrBlock: 10.8.0.0/16
    subnet:
      name: nodes
      cidrBlock: 10.9.0.0/24 # error provider-rule: starts outside
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: south
spec:
  controlPlaneRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedControlPlane, name: south}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata:
  name: south
spec:
  location: westeurope
  subscriptionID: harbour
  identityRef: {kind: AzureClusterIdentity, name: main}
  version: v1.33.2
  dnsServiceIP: 10.0.0.10 # warning provider-rule: once it is labelled
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: west
spec:
  clusterNetwork: {services: {cidrBlocks: [172.20.0.0/16]}}
  controlPlaneRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedControlPlane, name: west}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata:
  name: west
spec:
  location: westeurope
  subscriptionID: harbour
  identityRef: {kind: AzureClusterIdentity, name: main}
  version: 1.33.2
  dnsServiceIP: 172.20.0.10
  networkPluginMode: overlay
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlaneTemplate
metadata:
  name: windows-shop # error provider-rule: has `windows` in it
spec:
  template:
    spec:
      location: westeurope
      subscriptionID: harbour
      identityRef: {kind: AzureClusterIdentity, name: main}
      version: v1.33.2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata:
  name: pool0
spec:
  mode: User
  sku: Standard_D4s_v5
  nodeLabels:
    kubernetes.azure.com/tier: gold # error provider-rule: for itself
  linuxOSConfig:
    sysctls:
      netIpv4IPLocalPortRange: 2000 3000 # error provider-rule: range of ports
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata:
  name: harbour
spec:
  location: westeurope
  subscriptionID: harbour
  identityRef: {kind: AzureClusterIdentity, name: main}
  networkSpec:
    controlPlaneOutboundLB: {} # error provider-rule: is not `Internal`
    vnet:
      peerings:
      - remoteVnetName: hub
      - {remoteVnetName: hub, resourceGroup: other}
      - remoteVnetName: hub # error provider-rule: two peerings
    subnets:
    - name: all
      role: cluster
      cidrBlocks: [10.0.0.0/16]
      privateEndpoints:
      - name: vault
        privateIPAddresses: [10.7.0.4] # error provider-rule: inside 10.0.0.0/16
        privateLinkServiceConnections:
        - privateLinkServiceID: /subscriptions/s/resourceGroups/g/providers/Microsoft.KeyVault/vaults/v
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureClusterTemplate
metadata:
  name: shared
spec:
  template:
    spec:
      location: westeurope
      subscriptionID: harbour
      identityRef: {kind: AzureClusterIdentity, name: main}
      networkSpec:
        vnet: {cidrBlocks: [172.16.0.0/16]}
        subnets:
        - {name: masters, role: control-plane, cidrBlocks: [172.16.0.0/24]}
        - {name: nodes, role: node, cidrBlocks: [172.17.0.0/24]} # error provider-rule: starts outside
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachinePool
metadata:
  name: scale
spec:
  location: westeurope
  template:
    vmSize: Standard_D4s_v5
    terminateNotificationTimeout: 20 # error provider-rule: at most 15
    osDisk: {osType: Linux, diskSizeGB: 4096} # error provider-rule: at most 2048
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureClusterIdentity
metadata:
  name: harbour
spec:
  type: WorkloadIdentity
  tenantID: harbour
  clientID: harbour
  allowedNamespaces: {}
  resourceID: /subscriptions/harbour # error provider-rule: resourceID
  userAssignedIdentityCredentialsPath: /etc/identity # error provider-rule: userAssignedIdentityCredentialsPath
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachineTemplate
metadata:
  name: with-identities
spec:
  template:
    spec:
      vmSize: Standard_D2s_v3
      osDisk: {osType: Linux}
      identity: UserAssigned
      userAssignedIdentities:
        - providerID: azure:///subscriptions/harbour/resourceGroups/ids/providers/Microsoft.ManagedIdentity/userAssignedIdentities/nodes
        - providerID: nodes # error provider-rule: providerID
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata:
  name: two-fronts
spec:
  location: westeurope
  identityRef: {kind: AzureClusterIdentity, name: harbour}
  networkSpec:
    apiServerLB:
      frontendIPsCount: 2 # error provider-rule: frontendIPsCount
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata:
  name: no-address
spec:
  location: westeurope
  identityRef: {kind: AzureClusterIdentity, name: harbour}
  networkSpec:
    apiServerLB:
      type: Internal
      frontendIPs: [{name: front}] # error provider-rule: privateIP
