apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata: {name: one}
spec:
  instanceType: m6i.large
  additionalTags: {team: north}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata: {name: metadata}
spec:
  template:
    spec:
      instanceType: m6i.large
      instanceMetadataOptions: {httpTokens: optional}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata: {name: named}
spec:
  network: {vpc: {id: vpc-0a1b}}
  controlPlaneLoadBalancer:
    loadBalancerType: nlb
  secondaryControlPlaneLoadBalancer:
    name: inner
    scheme: internal
    loadBalancerType: nlb
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata: {name: second-added}
spec:
  region: eu-west-1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSClusterTemplate
metadata: {name: base}
spec:
  template:
    spec:
      region: eu-west-1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSClusterControllerIdentity
metadata: {name: default}
spec:
  allowedNamespaces: {list: [north]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSClusterStaticIdentity
metadata: {name: keys}
spec:
  secretRef: keys
  allowedNamespaces: {}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSManagedMachinePool
metadata: {name: workers}
spec:
  diskSize: 50
  remoteAccess: {sshKeyName: harbour}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSManagedMachinePool
metadata: {name: as-derived}
spec:
  diskSize: 50
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSFargateProfile
metadata: {name: jobs}
spec:
  clusterName: harbour
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSFargateProfile
metadata: {name: as-derived}
spec:
  clusterName: harbour
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSAMachinePool
metadata: {name: workers}
spec:
  nodePoolName: workers
  instanceType: m6i.large
  additionalTags: {team: north}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSANetwork
metadata: {name: network}
spec:
  stackName: north
  region: eu-west-1
  cidrBlock: 10.0.0.0/16
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSARoleConfig
metadata: {name: roles}
spec:
  accountRoleConfig: {prefix: ab, version: 4.18.1}
  operatorRoleConfig: {prefix: ab}
  oidcProviderType: Managed
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: AWSManagedControlPlane
metadata: {name: eks}
spec:
  region: eu-west-1
  eksClusterName: harbour
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: ROSAControlPlane
metadata: {name: shift}
spec:
  rosaClusterName: shift
  region: eu-west-1
  version: 4.18.1
  rosaNetworkRef: {name: network}
