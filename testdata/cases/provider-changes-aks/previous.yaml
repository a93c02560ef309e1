apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata: {name: changed}
spec:
  identityRef: {kind: AzureClusterIdentity, name: keys}
  version: v1.33.2
  networkPolicy: azure
  apiServerAccessProfile: {enablePrivateCluster: false}
  aadProfile: {managed: true, adminGroupObjectIDs: [admins]}
  disableLocalAccounts: false
  oidcIssuerProfile: {enabled: true}
  extensions:
    - name: flux
      extensionType: flux
      plan: {product: north, publisher: harbour}
      scope: {scopeType: Cluster, releaseNamespace: flux}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata: {name: removed}
spec:
  identityRef: {kind: AzureClusterIdentity, name: keys}
  version: v1.33.2
  aadProfile: {managed: true, adminGroupObjectIDs: [admins]}
  disableLocalAccounts: false
  addonProfiles: [{name: azurepolicy, enabled: true}]
  autoUpgradeProfile: {upgradeChannel: patch}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlaneTemplate
metadata: {name: base}
spec:
  template:
    spec:
      identityRef: {kind: AzureClusterIdentity, name: keys}
      version: v1.33.2
      location: westeurope
      networkPlugin: azure
      securityProfile: {imageCleaner: {enabled: true}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata: {name: last}
spec:
  mode: System
  sku: Standard_D4s_v5
  subnetName: nodes
  enableFIPS: false
  enableEncryptionAtHost: false
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata: {name: former}
spec:
  mode: System
  sku: Standard_D4s_v5
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata: {name: next}
spec:
  mode: User
  sku: Standard_D4s_v5
  enableFIPS: false
  enableEncryptionAtHost: true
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
