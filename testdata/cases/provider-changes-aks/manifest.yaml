apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata: {name: changed}
spec:
  identityRef: {kind: AzureClusterIdentity, name: keys}
  version: v1.33.2
  dnsPrefix: harbour # error immutable-field: dnsPrefix
  networkPolicy: calico # error immutable-field: networkPolicy
  virtualNetwork: {name: changed, cidrBlock: 10.240.0.0/12} # error immutable-field: virtualNetwork.cidrBlock
  apiServerAccessProfile: {enablePrivateCluster: true} # error immutable-field: apiServerAccessProfile.enablePrivateCluster
  aadProfile: {managed: true, adminGroupObjectIDs: [admins]}
  disableLocalAccounts: true # error immutable-field: disableLocalAccounts
  oidcIssuerProfile: {enabled: false} # error immutable-field: oidcIssuerProfile.enabled
  extensions:
    - name: flux
      extensionType: dapr # error immutable-field: extensions[0].extensionType
      plan: {product: south, publisher: harbour} # error immutable-field: extensions[0].plan.product
      scope: {scopeType: Cluster, releaseNamespace: dapr} # error immutable-field: extensions[0].scope.releaseNamespace
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata: {name: removed}
spec: # error immutable-field: aadProfile; error immutable-field: addonProfiles; error immutable-field: disableLocalAccounts
  identityRef: {kind: AzureClusterIdentity, name: keys}
  version: v1.33.2
  autoUpgradeProfile: {} # error immutable-field: autoUpgradeProfile.upgradeChannel
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlaneTemplate
metadata: {name: base}
spec:
  template:
    spec: # error immutable-field: securityProfile.imageCleaner
      identityRef: {kind: AzureClusterIdentity, name: keys}
      version: v1.33.2
      location: northeurope # error immutable-field: location
      networkPlugin: kubenet # error immutable-field: networkPlugin
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata: {name: last}
spec:
  mode: User # warning provider-rule: no other pool of this cluster here is a system pool
  sku: Standard_D8s_v5 # error immutable-field: sku
  enableUltraSSD: true # error immutable-field: enableUltraSSD
  subnetName: edge # error immutable-field: subnetName
  enableFIPS: true # error immutable-field: enableFIPS
  enableEncryptionAtHost: true # error immutable-field: enableEncryptionAtHost
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata: {name: former}
spec:
  mode: User
  sku: Standard_D4s_v5
  name: former
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata: {name: next}
spec: # error immutable-field: enableEncryptionAtHost; error immutable-field: enableFIPS
  mode: System
  sku: Standard_D4s_v5
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata: {name: last}
spec:
  clusterName: north
  template:
    spec:
      clusterName: north
      bootstrap: {dataSecretName: ""}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedMachinePool, name: last}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata: {name: former}
spec:
  clusterName: south
  template:
    spec:
      clusterName: south
      bootstrap: {dataSecretName: ""}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedMachinePool, name: former}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata: {name: next}
spec:
  clusterName: south
  template:
    spec:
      clusterName: south
      bootstrap: {dataSecretName: ""}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureManagedMachinePool, name: next}
