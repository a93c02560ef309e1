# args: --provider-version aws=2.11
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata: {name: secrets}
spec: # error provider-rule: `publicIP` is not `true`; error provider-rule: `tenancy` is not `host`
  instanceType: m6i.large
  nonRootVolumes:
    - {size: 20} # error provider-rule: `deviceName` is not set
    - {size: 20, deviceName: /dev/sdc, type: gp3, throughput: -5} # error provider-rule: `throughput` cannot be -5
  cloudInit: # error provider-rule: `secretCount` is not set
    insecureSkipSecretsManager: true
    secureSecretsBackend: ssm-parameter-store # error provider-rule: `secureSecretsBackend` is set
    secretPrefix: harbour # error provider-rule: `secretPrefix` is set
  hostID: h-0123456789abcdef0
  elasticIpPool: {publicIpv4Pool: pool-7} # error provider-rule: `publicIpv4PoolFallbackOrder` is not set; error provider-rule: `publicIpv4Pool` cannot be `pool-7`
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata: {name: hosts}
spec: # error provider-rule: `hostAffinity` is not `host`; error provider-rule: `tenancy` is not `host`; error provider-rule: `tenancy` is not `host`
  instanceType: m6i.large
  cloudInit: {secretCount: 2} # error provider-rule: `secretPrefix` is not set
  hostID: h-0123456789abcdef0
  dynamicHostAllocation: {} # error provider-rule: `hostID` and `dynamicHostAllocation` are both set
  publicIP: true
  elasticIpPool: {publicIpv4PoolFallbackOrder: none} # error provider-rule: `publicIpv4Pool` is not set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata: {name: reserved}
spec:
  instanceType: m6i.large
  capacityReservationId: cr-0123456789abcdef0
  capacityReservationPreference: Open # error provider-rule: `capacityReservationPreference` is `None` or `Open`
  marketType: Spot # error provider-rule: `marketType` is `Spot`
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata: {name: block}
spec: # error provider-rule: `capacityReservationId` is not set
  instanceType: m6i.large
  marketType: CapacityBlock
  capacityReservationPreference: CapacityReservationsOnly
  spotMarketOptions: {} # error provider-rule: `spotMarketOptions` is set; error provider-rule: `spotMarketOptions` is set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata: {name: early-ignition}
spec:
  instanceType: m6i.large
  cloudInit: {insecureSkipSecretsManager: true} # error provider-rule: `cloudInit.insecureSkipSecretsManager` is set
  ignition:
    version: "2.3"
    proxy: {httpProxy: "http://192.0.2.1:3128"} # error provider-rule: `proxy` is set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata: {name: urls}
spec:
  instanceType: m6i.large
  ignition:
    version: "3.4"
    proxy:
      httpProxy: 192.0.2.1:3128 # error provider-rule: this is not a URL
      httpsProxy: proxy.harbour.test:3128
    tls:
      certificateAuthorities:
        - ftp://harbour.test/ca.pem # error provider-rule: this item cannot be `ftp://harbour.test/ca.pem`
        - https://harbour.test:ssl/ca.pem # error provider-rule: this is not a URL
        - data:text/plain;base64,aGFyYm91cg==
        - data:text/plain,-----BEGIN # error provider-rule: this data URL holds no base64 after a comma
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata: {name: pinned}
spec:
  template:
    spec: # error provider-rule: none of `hostID` or `dynamicHostAllocation` is set
      instanceType: m6i.large
      tenancy: host
      hostAffinity: host
      ignition: {version: "3.4", proxy: {httpsProxy: "192.0.2.1:3128"}} # warning provider-rule: this is not a URL
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachinePool
metadata: {name: disks}
spec:
  minSize: 1
  maxSize: 3
  refreshPreferences: {maxHealthyPercentage: 150} # error provider-rule: `minHealthyPercentage` is not set
  subnets: [{id: subnet-0a1b, filters: [{name: vpc-id, values: [vpc-0a1b]}]}] # error provider-rule: `id` and `filters` are both set
  awsLaunchTemplate: # error provider-rule: `capacityReservationId` is not set
    rootVolume: {size: 50, type: gp3, throughput: 100} # error provider-rule: `throughput` cannot be 100
    nonRootVolumes:
      - {size: 20, deviceName: /dev/sdb, type: io1} # error provider-rule: `iops` is not set
      - {size: 20, deviceName: /dev/sdc, type: gp2, throughput: 200} # error provider-rule: `throughput` is set
      - {size: 20, deviceName: /dev/sdd, type: gp3, throughput: -1} # error provider-rule: `throughput` cannot be -1
      - {size: 20} # error provider-rule: `deviceName` is not set
    additionalSecurityGroups: [{id: sg-0a1b, filters: [{name: vpc-id, values: [vpc-0a1b]}]}] # error provider-rule: `id` and `filters` are both set
    marketType: CapacityBlock
  lifecycleHooks:
    - {name: "", lifecycleTransition: "autoscaling:EC2_INSTANCE_LAUNCHING"} # error provider-rule: `name` is not set
    - {name: a, lifecycleTransition: "autoscaling:EC2_INSTANCE_LAUNCHING", roleARN: "arn:aws:iam::1:role/a"} # error provider-rule: `notificationTargetARN` is not set
    - {name: b, lifecycleTransition: "autoscaling:EC2_INSTANCE_LAUNCHING", notificationTargetARN: "arn:aws:sqs:::b"} # error provider-rule: `roleARN` is not set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachinePool
metadata: {name: spot}
spec:
  minSize: 1
  maxSize: 3
  awsLaunchTemplate:
    capacityReservationId: cr-0123456789abcdef0
    capacityReservationPreference: None # error provider-rule: `capacityReservationPreference` is `None` or `Open`
    spotMarketOptions: {} # error provider-rule: `spotMarketOptions` is set
  mixedInstancesPolicy: {overrides: [{instanceType: m6i.large}]} # error provider-rule: `awsLaunchTemplate.spotMarketOptions` and
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSManagedMachinePool
metadata: {name: managed}
spec:
  instanceType: m6i.large # error provider-rule: `instanceType` is set
  awsLaunchTemplate: {name: managed}
  scaling: {minSize: -1} # error provider-rule: `minSize` cannot be -1
  updateConfig: {maxUnavailable: 1, maxUnavailablePercentage: 20} # error provider-rule: `maxUnavailable` and `maxUnavailablePercentage` are both set
  remoteAccess: {public: true, sourceSecurityGroups: [sg-0a1b]} # error provider-rule: `sourceSecurityGroups` is set
