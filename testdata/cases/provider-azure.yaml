apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: harbour
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: harbour}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureCluster, name: harbour}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata:
  name: harbour
spec:
  location: norwayeast
  identityRef: {kind: AzureClusterIdentity, name: harbour}
  networkSpec:
    vnet:
      cidrBlocks: [172.16.0.0/16]
    apiServerLB: # error provider-rule: 10.0.0.100 lies outside
      type: Internal
    subnets:
      - {name: masters, role: control-plane, cidrBlocks: [172.16.0.0/24]}
      - name: cranes
        role: node
        cidrBlocks: [172.17.0.0/24] # error provider-rule: the range 172.17.0.0/24
      - name: tugs # error provider-rule: the default range 10.2.0.0/16
        role: node
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: cranes
spec:
  clusterName: harbour
  template:
    spec:
      clusterName: harbour
      version: v1.34.1
      bootstrap:
        dataSecretName: cranes
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AzureMachineTemplate, name: cranes}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachineTemplate
metadata:
  name: cranes
spec:
  template:
    spec:
      vmSize: Standard_D2s_v5
      sshPublicKey: ssh-ed25519 AAAA # error provider-rule: in base64
      subnetName: crane # warning reference-name: write `cranes`
      dataDisks:
        - {nameSuffix: one, diskSizeGB: 8, lun: 1}
        - {nameSuffix: two, diskSizeGB: 8, lun: 1} # error provider-rule: have the same `lun`
        - {nameSuffix: three, diskSizeGB: 8}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata:
  name: harbour-pool # error provider-rule: AKS cannot call a pool
spec:
  mode: User
  sku: Standard_D2s_v5
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureClusterIdentity
metadata:
  name: harbour
spec:
  type: WorkloadIdentity
  clientID: a
  tenantID: b
  allowedNamespaces: {}
