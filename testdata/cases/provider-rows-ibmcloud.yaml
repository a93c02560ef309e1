apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: IBMPowerVSCluster
metadata: {name: groups}
spec:
  network: {name: main}
  serviceInstanceID: harbour
  loadBalancers: [{name: api, subnets: [{}]}] # error provider-rule: none of `id` or `name` is set
  vpcSecurityGroups:
    - name: nodes
      rules:
        - {action: allow, direction: inbound, destination: {protocol: tcp, remotes: [{remoteType: any}]}} # error provider-rule: `source` is not set; error provider-rule: `destination` is set
        - {action: allow, direction: outbound, source: {protocol: tcp, remotes: [{remoteType: any}]}} # error provider-rule: `destination` is not set; error provider-rule: `source` is set
        - action: allow
          direction: inbound
          source:
            protocol: all
            icmpType: 8 # error provider-rule: `icmpType` is set
            portRange: {} # error provider-rule: `maximumPort` is not set; error provider-rule: `minimumPort` is not set; error provider-rule: `portRange` is set
            remotes:
              - {remoteType: cidr, address: 192.0.2.1} # error provider-rule: `cidrSubnetName` is not set; error provider-rule: `address` is set
              - {remoteType: address, securityGroupName: nodes} # error provider-rule: `address` is not set; error provider-rule: `securityGroupName` is set
              - {remoteType: sg, cidrSubnetName: nodes} # error provider-rule: `securityGroupName` is not set; error provider-rule: `cidrSubnetName` is set
        - action: allow
          direction: outbound
          destination:
            protocol: tcp
            portRange: {minimumPort: 443, maximumPort: 80} # error provider-rule: `maximumPort` is below `minimumPort`
            remotes: [{remoteType: any}]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: IBMVPCCluster
metadata: {name: groups}
spec:
  region: eu-de
  resourceGroup: harbour
  controlPlaneLoadBalancer: {subnets: [{}]} # error provider-rule: none of `id` or `name` is set
  image: {cosBucketRegion: eu-de} # error provider-rule: none of `name`, `crn`, `cosInstance`, `cosBucket` or
  network:
    vpc: {} # error provider-rule: none of `id` or `name` is set
    securityGroups:
      - name: nodes
        rules:
          - {action: allow, direction: inbound, destination: {protocol: tcp, remotes: [{remoteType: any}]}} # error provider-rule: `source` is not set; error provider-rule: `destination` is set
          - {action: allow, direction: outbound, source: {protocol: tcp, remotes: [{remoteType: any}]}} # error provider-rule: `destination` is not set; error provider-rule: `source` is set
          - action: allow
            direction: inbound
            source:
              protocol: all
              icmpType: 8 # error provider-rule: `icmpType` is set
              portRange: {} # error provider-rule: `maximumPort` is not set; error provider-rule: `minimumPort` is not set; error provider-rule: `portRange` is set
              remotes:
                - {remoteType: cidr, address: 192.0.2.1} # error provider-rule: `cidrSubnetName` is not set; error provider-rule: `address` is set
                - {remoteType: address, securityGroupName: nodes} # error provider-rule: `address` is not set; error provider-rule: `securityGroupName` is set
                - {remoteType: sg, cidrSubnetName: nodes} # error provider-rule: `securityGroupName` is not set; error provider-rule: `cidrSubnetName` is set
          - action: allow
            direction: outbound
            destination:
              protocol: tcp
              portRange: {minimumPort: 443, maximumPort: 80} # error provider-rule: `maximumPort` is below `minimumPort`
              remotes: [{remoteType: any}]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: IBMVPCCluster
metadata: {name: no-bucket}
spec:
  region: eu-de
  resourceGroup: harbour
  image: {cosInstance: images} # error provider-rule: `cosBucket` is not set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: IBMVPCCluster
metadata: {name: no-object}
spec:
  region: eu-de
  resourceGroup: harbour
  image: {cosInstance: images, cosBucket: nodes} # error provider-rule: `cosObject` is not set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: IBMVPCCluster
metadata: {name: no-instance}
spec:
  region: eu-de
  resourceGroup: harbour
  image: {cosBucket: nodes, cosObject: node.qcow2} # error provider-rule: `cosInstance` is not set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: IBMVPCMachine
metadata: {name: neither}
spec:
  zone: eu-de-1
  image: {name: node}
  primaryNetworkInterface: {securityGroups: [{}]} # error provider-rule: none of `id` or `name` is set
  catalogOffering: {planCRN: plan} # error provider-rule: none of `offeringCRN` or `versionCRN` is set
  placementTarget: {} # error provider-rule: none of `dedicatedHost`, `dedicatedHostGroup` or
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: IBMVPCMachine
metadata: {name: both}
spec:
  zone: eu-de-1
  image: {name: node}
  catalogOffering: {offeringCRN: offering, versionCRN: version} # error provider-rule: `offeringCRN` and `versionCRN` are both set
  placementTarget:
    dedicatedHost: {} # error provider-rule: none of `id` or `name` is set
    placementGroup: {name: spread} # error provider-rule: `dedicatedHost` and `placementGroup` are both set
