# args: --provider-version aws=2.11
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata: {name: one}
spec:
  instanceType: m6i.xlarge # error immutable-field: instanceType
  additionalTags: {team: south}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata: {name: metadata}
spec:
  template:
    spec:
      instanceType: m6i.large
      instanceMetadataOptions: {httpTokens: required} # error immutable-field: instanceMetadataOptions.httpTokens
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata: {name: named}
spec:
  network: {vpc: {id: vpc-2c3d}} # error immutable-field: network.vpc.id
  controlPlaneLoadBalancer:
    loadBalancerType: nlb
    name: api # error immutable-field: controlPlaneLoadBalancer.name
    healthCheckProtocol: HTTPS # error provider-rule: only a classic load balancer can change its health check
  secondaryControlPlaneLoadBalancer:
    name: private # error immutable-field: secondaryControlPlaneLoadBalancer.name
    scheme: internal
    loadBalancerType: nlb
    targetGroupIPType: ipv4 # error immutable-field: secondaryControlPlaneLoadBalancer.targetGroupIPType
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata: {name: second-added}
spec:
  region: eu-west-1
  secondaryControlPlaneLoadBalancer: {name: outer, loadBalancerType: nlb, targetGroupIPType: ipv4} # warning provider-rule: both load balancers are `internet-facing`
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSClusterTemplate
metadata: {name: base}
spec:
  template:
    spec:
      region: eu-north-1 # error immutable-field: region
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSClusterControllerIdentity
metadata: {name: default}
spec:
  allowedNamespaces: {list: [south]} # error immutable-field: allowedNamespaces.list[0]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSClusterStaticIdentity
metadata: {name: keys}
spec:
  secretRef: other-keys # error immutable-field: secretRef
  allowedNamespaces: {}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSManagedMachinePool
metadata: {name: workers}
spec: # error immutable-field: remoteAccess
  diskSize: 80 # error immutable-field: diskSize
  eksNodegroupName: workers # error immutable-field: eksNodegroupName
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSManagedMachinePool
metadata: {name: as-derived}
spec:
  diskSize: 50
  eksNodegroupName: harbour_as-derived
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSFargateProfile
metadata: {name: jobs}
spec:
  clusterName: harbour
  roleName: my-role # error immutable-field: roleName
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSFargateProfile
metadata: {name: as-derived}
spec:
  clusterName: harbour
  roleName: eks-fargate.cluster-api-provider-aws.sigs.k8s.io
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSAMachinePool
metadata: {name: workers}
spec:
  nodePoolName: others # error immutable-field: nodePoolName
  instanceType: m6i.large
  additionalTags: {team: south} # error immutable-field: additionalTags.team
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSANetwork
metadata: {name: network}
spec:
  stackName: south # error immutable-field: stackName
  region: eu-west-1
  cidrBlock: 10.0.0.0/16
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSARoleConfig
metadata: {name: roles}
spec:
  accountRoleConfig: {prefix: cd, version: 4.18.1} # error immutable-field: accountRoleConfig.prefix
  operatorRoleConfig: {prefix: ab}
  oidcProviderType: Managed
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: AWSManagedControlPlane
metadata: {name: eks}
spec: # error immutable-field: eksClusterName
  region: eu-north-1 # error immutable-field: region
  network: {vpc: {ipv6: {}}} # error immutable-field: network.vpc.ipv6
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: ROSAControlPlane
metadata: {name: shift}
spec:
  rosaClusterName: other # error immutable-field: rosaClusterName
  region: eu-west-1
  version: 4.18.1
  rosaNetworkRef: {name: network}
