# args: --provider-version aws=2.11
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachineTemplate
metadata:
  name: moved
spec:
  template:
    spec:
      vmSize: Standard_D4s_v5
      osDisk: {osType: Linux}
      networkInterfaces: [{subnetName: nodes}]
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
      networkInterfaces: [{subnetName: edge}] # error immutable-field: subnetName
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata:
  name: north
spec:
  location: westeurope
  subscriptionID: harbour
  identityRef: {kind: AzureClusterIdentity, name: main}
  version: v1.33.2 # error provider-rule: down from 1.33.4
  networkPolicy: azure
  networkPluginMode: overlay # error provider-rule: to an overlay
  aadProfile: {managed: true, adminGroupObjectIDs: []} # error provider-rule: admin group
  addonProfiles: [{name: policy, enabled: true}] # error immutable-field: `vault` cannot be removed
  oidcIssuerProfile: {enabled: true}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata:
  name: pool0
spec:
  mode: User
  sku: Standard_D4s_v5
  availabilityZones: ["2", "1"]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata:
  name: pool1
spec:
  mode: User
  sku: Standard_D4s_v5
  availabilityZones: ["1", "3"] # error provider-rule: zones cannot change
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata:
  name: old-host
spec: # warning provider-rule: only on create
  instanceType: m6i.large
  hostAffinity: host
  additionalTags: {team: edge}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata:
  name: harbour
  annotations: # error provider-rule: managed elsewhere
    aws.cluster.x-k8s.io/external-resource-tasks-gc: load-balancers # error provider-rule: `load-balancer`
spec:
  region: eu-west-1
  secondaryControlPlaneLoadBalancer:
    name: inner
    loadBalancerType: nlb
    scheme: internal # error provider-rule: cannot be added
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSManagedMachinePool
metadata:
  name: plain
spec:
  roleName: nodes
  awsLaunchTemplate: {} # error immutable-field: cannot be added
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeMachine
metadata:
  name: web
spec:
  region: nl-ams
  type: g6-standard-4 # error immutable-field: spec.type
  privateIP: true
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
      - {name: extra, role: node, routeTable: {name: extra}}
      - {name: control, role: control-plane, routeTable: {name: control}}
      - {name: nodes, role: node, routeTable: {name: routes}} # error immutable-field
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachine
metadata:
  name: spot
spec:
  vmSize: Standard_D2s_v3
  osDisk: {osType: Linux}
  spotVMOptions: {maxPrice: "2"} # error immutable-field
