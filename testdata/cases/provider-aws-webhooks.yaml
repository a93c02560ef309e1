apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata:
  name: harbour
spec:
  sshKeyName: "deploy " # error provider-rule: cannot be
  s3Bucket:
    name: 192.0.2.77 # error provider-rule: like an IP address
    presignedURLDuration: 1h
  controlPlaneLoadBalancer:
    loadBalancerType: classic
    additionalListeners:
    - port: 8132
    - port: 8133
      targetGroupIPType: ipv4 # error provider-rule: is `classic`
  network:
    vpc:
      cidrBlock: 10.8.0.0/16
      secondaryCidrBlocks:
      - ipv4CidrBlock: 10.8.0.0/16 # error provider-rule: repeats
    additionalNodeIngressRules:
    - protocol: tcp
      natGatewaysIPsSource: true
      cidrBlocks: [10.9.0.0/16] # error provider-rule: natGatewaysIPsSource
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: edge
spec:
  template:
    spec:
      instanceType: m6i.large
      ignition:
        version: "3.4"
        proxy:
          noProxy:
          - .example.com
          - 10.0.0.0/8
          - "*.example.org" # warning provider-rule: made from this template
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachinePool
metadata:
  name: batch
spec:
  minSize: 1
  maxSize: 3
  defaultCoolDown: -30s # error provider-rule: negative
  awsLaunchTemplate:
    marketType: OnDemand
    spotMarketOptions: {} # error provider-rule: marketType
  refreshPreferences:
    minHealthyPercentage: 50
    maxHealthyPercentage: 190 # error provider-rule: at most 150
  lifecycleHooks:
  - name: drain
    lifecycleTransition: autoscaling:EC2_INSTANCE_TERMINATING
    heartbeatTimeout: 10s # error provider-rule: `30s` to `48h`
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: AWSManagedControlPlane
metadata:
  name: managed
spec:
  version: v1.33.0
  secondaryCidrBlock: 100.64.0.0/16 # error provider-rule: lack 100.64.0.0/16
  network:
    vpc:
      ipv6: {}
      secondaryCidrBlocks: [{ipv4CidrBlock: 100.65.0.0/16}]
  addons:
  - name: vpc-cni
    version: v1.9.3-eksbuild.1 # error provider-rule: no IPv6
  iamAuthenticatorConfig:
    mapRoles:
    - username: admin
      groups: [admins]
      rolearn: arn:aws:iam::111122223333:user/admin # error provider-rule: role/
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: AWSManagedControlPlane
metadata:
  name: restricted
spec:
  restrictPrivateSubnets: true
  network: {vpc: {id: vpc-0a1b}} # error provider-rule: network.subnets
