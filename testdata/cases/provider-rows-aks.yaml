apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata: {name: bounds}
spec: # error provider-rule: `aadProfile` is not set
  identityRef: {kind: AzureClusterIdentity, name: keys}
  version: v1.33 # error provider-rule: `version` cannot be `v1.33`
  dnsPrefix: north_quay # error provider-rule: `dnsPrefix` cannot be `north_quay`
  dnsServiceIP: 10.96.0.53 # warning provider-rule: AKS cannot give its DNS Service the address `10.96.0.53`
  fleetsMember: {name: North, managerName: m, managerResourceGroup: g} # error provider-rule: `name` cannot be `North`
  loadBalancerProfile:
    managedOutboundIPs: 101 # error provider-rule: `managedOutboundIPs` cannot be 101
    allocatedOutboundPorts: 65000 # error provider-rule: `allocatedOutboundPorts` cannot be 65000
    idleTimeoutInMinutes: 2 # error provider-rule: `idleTimeoutInMinutes` cannot be 2
    outboundIPs: [outer] # error provider-rule: `managedOutboundIPs` and `outboundIPs` are both set
  apiServerAccessProfile: # error provider-rule: `enablePrivateCluster` is not `true`
    authorizedIPRanges: [192.0.2.1] # error provider-rule: this item is not an address range
    privateDNSZone: /subscriptions/s/privateDnsZones/harbour.test # error provider-rule: `privateDNSZone` cannot be
  networkPolicy: cilium
  networkDataplane: azure # error provider-rule: `networkDataplane` is not `cilium`
  autoscalerProfile:
    maxEmptyBulkDelete: ten # error provider-rule: `maxEmptyBulkDelete` cannot be `ten`
    maxTotalUnreadyPercentage: "120" # error provider-rule: `maxTotalUnreadyPercentage` cannot be `120`
    scaleDownUtilizationThreshold: "50" # error provider-rule: `scaleDownUtilizationThreshold` cannot be `50`
  extensions:
    - {name: a, extensionType: flux, version: 1.0.0} # error provider-rule: `version` is set
    - {name: b, extensionType: flux, scope: {scopeType: Cluster, targetNamespace: flux}} # error provider-rule: `releaseNamespace` is not set; error provider-rule: `targetNamespace` is set
    - {name: c, extensionType: flux, scope: {scopeType: Namespace, releaseNamespace: flux}} # error provider-rule: `targetNamespace` is not set; error provider-rule: `releaseNamespace` is set
  identity: {type: SystemAssigned, userAssignedIdentityResourceID: harbour} # error provider-rule: `identity.type` is not `UserAssigned`; error provider-rule: `userAssignedIdentityResourceID` is set
  securityProfile:
    azureKeyVaultKms: {enabled: true, keyID: key, keyVaultNetworkAccess: Private} # error provider-rule: `keyVaultResourceID` is not set
    workloadIdentity: {enabled: true}
  oidcIssuerProfile: {enabled: false} # error provider-rule: `oidcIssuerProfile.enabled` is not `true`
  disableLocalAccounts: true
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata: {name: dataplane}
spec: # error provider-rule: `networkPluginMode` is not `overlay`
  identityRef: {kind: AzureClusterIdentity, name: keys}
  version: v1.33.2
  dnsPrefix: "" # error provider-rule: `dnsPrefix` is empty
  networkPolicy: cilium
  networkDataplane: cilium
  identity: {type: UserAssigned} # error provider-rule: `userAssignedIdentityResourceID` is not set
  securityProfile:
    azureKeyVaultKms: {enabled: true, keyID: key, keyVaultResourceID: vault} # error provider-rule: `keyVaultResourceID` is set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata: {name: dual, labels: {cluster.x-k8s.io/cluster-name: dual}} # error provider-rule: this control plane's Cluster has a second range for `pods`
spec:
  identityRef: {kind: AzureClusterIdentity, name: keys}
  version: v1.33.2
  networkPlugin: kubenet
  networkPluginMode: overlay # error provider-rule: `networkPluginMode` is `overlay`
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: dual}
spec:
  clusterNetwork: {pods: {cidrBlocks: [192.168.0.0/16, "fd00:10::/56"]}}
  controlPlaneRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedControlPlane, name: dual}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedCluster, name: dual}
