apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachine
metadata: {name: disks}
spec: # error provider-rule: `identity` is not `UserAssigned`; warning provider-rule: `vmSize` is not set
  osDisk:
    diffDiskSettings: {option: Local}
    managedDisk:
      storageAccountType: UltraSSD_LRS # error provider-rule: `storageAccountType` cannot be `UltraSSD_LRS`
      diskEncryptionSet: {id: harbour} # error provider-rule: `managedDisk.diskEncryptionSet` is set
  dataDisks:
    - {nameSuffix: a, diskSizeGB: 64, managedDisk: {}} # error provider-rule: `storageAccountType` is not set
    - {diskSizeGB: 64} # error provider-rule: `nameSuffix` is not set
    - {nameSuffix: b} # error provider-rule: `diskSizeGB` is not set
    - {nameSuffix: c, diskSizeGB: 64, managedDisk: {storageAccountType: Premium}} # error provider-rule: `storageAccountType` cannot be `Premium`
    - {nameSuffix: d, diskSizeGB: 2} # error provider-rule: `diskSizeGB` cannot be 2
    - {nameSuffix: e, diskSizeGB: 64, lun: 64} # error provider-rule: `lun` cannot be 64
    - {nameSuffix: a, diskSizeGB: 64} # error provider-rule: two items of `dataDisks` have the same `nameSuffix`
    - {nameSuffix: f, diskSizeGB: 64, cachingType: ReadOnly, managedDisk: {storageAccountType: UltraSSD_LRS}} # error provider-rule: `cachingType` is `ReadOnly` or `ReadWrite`
  subnetName: nodes # error provider-rule: `subnetName` is set
  networkInterfaces: [{privateIPConfigs: -1}] # error provider-rule: `privateIPConfigs` cannot be -1
  disableExtensionOperations: true
  vmExtensions: [{name: agent, publisher: harbour, version: "1.0"}] # error provider-rule: `vmExtensions` is set
  capacityReservationGroupID: subscriptions/s/resourceGroups/g # error provider-rule: `capacityReservationGroupID` cannot be
  userAssignedIdentities: [{providerID: "azure:///subscriptions/s/resourceGroups/g"}]
  systemAssignedIdentityRole: {scope: /subscriptions/s} # error provider-rule: `systemAssignedIdentityRole` is set
  diagnostics: {boot: {storageAccountType: UserManaged}} # error provider-rule: `userManaged.storageAccountURI` is not set
  image: {} # error provider-rule: none of `id`, `marketplace`, `computeGallery` or
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachine
metadata: {name: confidential}
spec: # error provider-rule: `userAssignedIdentities` is not set
  vmSize: Standard_DC4as_v5
  capacityReservationGroupID: azure:///subscriptions/s/resourceGroups/g
  osDisk:
    managedDisk: # error provider-rule: `storageAccountType` is not set
      securityProfile: {securityEncryptionType: DiskWithVMGuestState}
  securityProfile:
    securityType: TrustedLaunch # error provider-rule: `securityProfile.securityType` is not `ConfidentialVM`
    encryptionAtHost: true # error provider-rule: `securityProfile.encryptionAtHost` is set
    uefiSettings:
      vTpmEnabled: false # error provider-rule: `securityProfile.uefiSettings.vTpmEnabled` is not `true`
      secureBootEnabled: false # error provider-rule: `securityProfile.uefiSettings.secureBootEnabled` is not
  identity: UserAssigned
  diagnostics: {boot: {storageAccountType: Managed, userManaged: {storageAccountURI: "https://logs.harbour.test"}}} # error provider-rule: `userManaged.storageAccountURI` is set
  image:
    id: /subscriptions/s/images/node
    computeGallery: {gallery: g, name: node, version: 1.0.0, subscriptionID: s} # error provider-rule: `id` and `computeGallery` are both set; error provider-rule: `resourceGroup` is not set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachine
metadata: {name: role}
spec:
  vmSize: Standard_D4s_v5
  osDisk:
    managedDisk:
      storageAccountType: Premium_LRS
      securityProfile: {securityEncryptionType: VMGuestStateOnly, diskEncryptionSet: {id: harbour}} # error provider-rule: `securityEncryptionType` is not `DiskWithVMGuestState`
  identity: SystemAssigned
  roleAssignmentName: contributor # error provider-rule: `roleAssignmentName` is not a UUID
  systemAssignedIdentityRole: {name: "{7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03}"} # error provider-rule: `roleAssignmentName` and `systemAssignedIdentityRole.name`
  image: {computeGallery: {gallery: g, name: node, version: 1.0.0, resourceGroup: images}} # error provider-rule: `subscriptionID` is not set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachineTemplate
metadata: {name: role}
spec:
  template:
    spec:
      vmSize: Standard_D4s_v5
      osDisk: {osType: Linux}
      identity: SystemAssigned
      systemAssignedIdentityRole: # error provider-rule: `definitionID` is not set; error provider-rule: `scope` is not set
        name: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03 # error provider-rule: `systemAssignedIdentityRole.name` is set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachinePool
metadata: {name: flexible}
spec:
  location: westeurope
  orchestrationMode: Flexible # error provider-rule: a flexible scale set cannot run Kubernetes 1.25
  strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 0}} # error provider-rule: `maxSurge` is `0`
  template:
    vmSize: Standard_D4s_v5
    osDisk: {osType: Linux}
    subnetName: nodes # error provider-rule: `subnetName` is set
    networkInterfaces: [{subnetName: nodes}]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata: {name: windows}
spec: # error provider-rule: `enableNodePublicIP` is not `true`
  sku: Standard_D4s_v5
  name: win
  mode: System
  osType: Windows # error provider-rule: `osType` is `Windows`
  maxPods: 5 # error provider-rule: `maxPods` cannot be 5
  nodePublicIPPrefixID: edge-prefix # error provider-rule: `nodePublicIPPrefixID` cannot be `edge-prefix`
  subnetName: -nodes # error provider-rule: `subnetName` cannot be `-nodes`
  kubeletConfig: # error provider-rule: `kubeletConfig.failSwapOn` is not `false`
    cpuCfsQuotaPeriod: 1s # error provider-rule: `cpuCfsQuotaPeriod` cannot be `1s`
    imageGcLowThreshold: 80
    imageGcHighThreshold: 70 # error provider-rule: `imageGcHighThreshold` is below `imageGcLowThreshold`
    allowedUnsafeSysctls: [vm.swappiness] # error provider-rule: this item cannot be `vm.swappiness`
  linuxOSConfig: {swapFileSizeMB: 1500}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata: {name: flexible}
spec:
  clusterName: harbour
  template:
    spec:
      clusterName: harbour
      version: v1.25.9
      bootstrap: {dataSecretName: boot}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureMachinePool, name: flexible}
