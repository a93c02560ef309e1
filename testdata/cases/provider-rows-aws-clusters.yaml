# args: --provider-version aws=2.11
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata: {name: ranges}
spec:
  bastion:
    disableIngressRules: true
    allowedCIDRBlocks: # error provider-rule: `allowedCIDRBlocks` is set
      - 192.0.2.1 # error provider-rule: this item is not an address range
  network:
    vpc:
      carrierGatewayId: igw-0a1b # error provider-rule: `carrierGatewayId` cannot be `igw-0a1b`
      cidrBlock: 10.0.0.0/40 # error provider-rule: `cidrBlock` is not an address range
    subnets:
      - {id: a, cidrBlock: 10.0.1.0} # error provider-rule: `cidrBlock` is not an address range
      - {id: b, zoneType: local-zone} # error provider-rule: `parentZoneName` is not set
    additionalNodeIngressRules:
      - {protocol: tcp, cidrBlocks: [10.0.0.0/8], sourceSecurityGroupIds: [sg-0a1b]} # error provider-rule: `cidrBlocks` is set
      - {protocol: tcp, cidrBlocks: [10.0.0.0/8], sourceSecurityGroupRoles: [node]} # error provider-rule: `cidrBlocks` is set
  controlPlaneLoadBalancer: {loadBalancerType: disabled, name: api} # error provider-rule: `name` is set
  s3Bucket: {name: harbour-boot} # error provider-rule: `controlPlaneIAMInstanceProfile` is not set; error provider-rule: `nodesIAMInstanceProfiles` is not set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata: {name: balancers}
spec:
  network:
    vpc: # error provider-rule: `network.vpc.ipv6` is not set
      cidrBlock: 10.0.0.0/16
      ipamPool: {netmaskLength: 16} # error provider-rule: `cidrBlock` and `ipamPool` are both set; error provider-rule: none of `id` or `name` is set
  controlPlaneLoadBalancer:
    loadBalancerType: nlb
    targetGroupIPType: ipv6
  secondaryControlPlaneLoadBalancer: # error provider-rule: `name` is not set
    scheme: internal
    loadBalancerType: alb # error provider-rule: `loadBalancerType` is not `nlb`
  s3Bucket:
    name: harbour-boot
    controlPlaneIAMInstanceProfile: control
    nodesIAMInstanceProfiles: [""] # error provider-rule: this instance profile has no name
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata: {name: listener}
spec: # error provider-rule: `network.vpc.ipv6` is not set
  controlPlaneLoadBalancer: {loadBalancerType: nlb, additionalListeners: [{port: 9345, targetGroupIPType: ipv6}]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata: {name: second}
spec: # error provider-rule: `network.vpc.ipv6` is not set
  secondaryControlPlaneLoadBalancer: {name: b, scheme: internal, loadBalancerType: nlb, targetGroupIPType: ipv6}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata: {name: second-listener}
spec: # error provider-rule: `network.vpc.ipv6` is not set
  secondaryControlPlaneLoadBalancer:
    name: b
    scheme: internal
    loadBalancerType: nlb
    additionalListeners: [{port: 9345, targetGroupIPType: ipv6}]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSClusterControllerIdentity
metadata: {name: controller} # error provider-rule: `name` cannot be `controller`
spec:
  allowedNamespaces: {}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSClusterRoleIdentity
metadata: {name: role}
spec: # error provider-rule: `sourceIdentityRef` is not set
  roleARN: arn:aws:iam::1:role/harbour
  allowedNamespaces:
    selector:
      matchLabels:
        team: north quay # error provider-rule: `team` cannot be `north quay`
        harbour.test/team/name: north # error provider-rule: `harbour.test/team/name` is not a label's key
      matchExpressions:
        - {key: team, operator: Equals, values: [north]} # error provider-rule: `operator` cannot be `Equals`
        - {key: team, operator: In} # error provider-rule: `values` is not set
        - {key: team, operator: Exists, values: [north]} # error provider-rule: `values` is set
        - {key: team_, operator: Exists} # error provider-rule: `team_` is not a label's key
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: ROSAMachinePool
metadata: {name: workers}
spec:
  nodePoolName: workers
  instanceType: m6i.large
  version: v4.18.1 # error provider-rule: `version` cannot be `v4.18.1`
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: AWSManagedControlPlane
metadata: {name: access}
spec:
  iamAuthenticatorConfig:
    mapUsers:
      - {userarn: "arn:aws:iam::111122223333:user/a", username: "", groups: [admins]} # error provider-rule: `username` is not set
      - {userarn: "arn:aws:iam::111122223333:user/b", username: b, groups: []} # error provider-rule: `groups` is not set
      - {userarn: "arn:aws:iam::111122223333:role/c", username: c, groups: [admins]} # error provider-rule: `userarn` cannot be `arn:aws:iam::111122223333:role/c`
  accessConfig:
    authenticationMode: config_map # error provider-rule: `accessConfig.authenticationMode` is not `api` or
    bootstrapClusterCreatorAdminPermissions: false # error provider-rule: `bootstrapClusterCreatorAdminPermissions` is `false`
  accessEntries:
    - {principalARN: "arn:aws:iam::1:role/a", type: ec2_linux, kubernetesGroups: [nodes]} # error provider-rule: `kubernetesGroups` is set
    - {principalARN: "arn:aws:iam::1:role/b", accessPolicies: [{policyARN: "arn:aws:eks::aws:p/v", accessScope: {type: namespace}}]} # error provider-rule: `namespaces` is not set
  addons: [{name: vpc-cni, version: v1.19.0}, {name: kube-proxy, version: v1.33.0}]
  vpcCni: {disable: true} # error provider-rule: `vpcCni.disable` is set
  kubeProxy: {disable: true} # error provider-rule: `kubeProxy.disable` is set
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: AWSManagedControlPlane
metadata: {name: six}
spec: # error provider-rule: `addons` is not set
  version: v1.20 # error provider-rule: EKS 1.20 cannot have `network.vpc.ipv6`
  network:
    vpc:
      privateDnsHostnameTypeOnLaunch: ip-name # error provider-rule: `privateDnsHostnameTypeOnLaunch` is not `resource-name`
      ipv6: {cidrBlock: "2001:db8::/56"} # error provider-rule: `poolId` is not set
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: AWSManagedControlPlane
metadata: {name: six-from-a-pool}
spec:
  network:
    vpc:
      ipv6:
        poolId: ipv6pool-ec2-0a1b # error provider-rule: `poolId` is set
        ipamPool: {netmaskLength: 56} # error provider-rule: none of `id` or `name` is set
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: ROSAControlPlane
metadata: {name: shift}
spec: # error provider-rule: `enableExternalAuthProviders` is not `true`; error provider-rule: `etcdEncryptionKMSARN` is not set; error provider-rule: none of `availabilityZones` or `rosaNetworkRef` is set
  rosaClusterName: shift
  region: eu-west-1
  version: 4.18.1
  channelGroup: stable
  versionGate: WaitForAcknowledge
  subnets: [subnet-0a1b]
  billingAccount: "1234" # error provider-rule: `billingAccount` cannot be `1234`
  fips: Enabled
  externalAuthProviders: [{name: sso, issuer: {issuerURL: "https://sso.harbour.test", audiences: [shift]}}]
  clusterRegistryConfig: {registrySources: {allowedRegistries: [a.test], blockedRegistries: [b.test]}} # error provider-rule: `allowedRegistries` and `blockedRegistries` are both set
  rosaRoleConfigRef: {name: roles}
  oidcID: 2a3b # error provider-rule: `oidcID` is set
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: ROSAControlPlane
metadata: {name: own-network}
spec:
  rosaClusterName: own-network
  region: eu-west-1
  version: 4.18.1
  rosaNetworkRef: {name: network}
  subnets: [subnet-0a1b] # error provider-rule: `subnets` is set
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: ROSAControlPlane
metadata: {name: no-network}
spec: # error provider-rule: none of `subnets` or `rosaNetworkRef` is set
  rosaClusterName: no-network
  region: eu-west-1
  version: 4.18.1
