apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachineTemplate
metadata:
  name: moved
spec:
  template:
    spec:
      vmSize: Standard_D4s_v5
      osDisk: {osType: Linux}
      subnetName: nodes
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachineTemplate
metadata:
  name: moved-away
spec:
  template:
    spec:
      vmSize: Standard_D4s_v5
      osDisk: {osType: Linux}
      subnetName: nodes
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata:
  name: north
spec:
  location: westeurope
  subscriptionID: harbour
  identityRef: {kind: AzureClusterIdentity, name: main}
  version: v1.33.4
  networkPolicy: azure
  aadProfile: {managed: true, adminGroupObjectIDs: [admins]}
  addonProfiles: [{name: policy, enabled: true}, {name: vault, enabled: true}]
  oidcIssuerProfile: {enabled: false}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata:
  name: pool0
spec:
  mode: User
  sku: Standard_D4s_v5
  availabilityZones: ["1", "2"]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata:
  name: pool1
spec:
  mode: User
  sku: Standard_D4s_v5
  availabilityZones: ["1", "2"]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata:
  name: old-host
spec:
  instanceType: m6i.large
  hostAffinity: host
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata:
  name: harbour
  annotations: {cluster.x-k8s.io/managed-by: terraform}
spec:
  region: eu-west-1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSManagedMachinePool
metadata:
  name: plain
spec:
  roleName: nodes
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeMachine
metadata:
  name: web
spec:
  region: nl-ams
  type: g6-standard-2
  group: blue
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata:
  name: quay
spec:
  location: westeurope
  identityRef: {kind: AzureClusterIdentity, name: main}
  networkSpec:
    subnets:
      - {name: control, role: control-plane, routeTable: {name: control}}
      - {name: nodes, role: node, routeTable: {name: nodes}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachine
metadata:
  name: spot
spec:
  vmSize: Standard_D2s_v3
  osDisk: {osType: Linux}
  spotVMOptions: {maxPrice: "1"}
