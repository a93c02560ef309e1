apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata: {name: volumes}
spec:
  template:
    spec: # error provider-rule: none of `flavor` or `flavorID` is set
      providerID: openstack:///one # error provider-rule: `providerID` is set
      image: {filter: {name: node}}
      rootVolume: {sizeGiB: 50, availabilityZone: {from: Name}} # error provider-rule: `name` is not set
      additionalBlockDevices:
        - name: root # warning provider-rule: `name` is `root`
          sizeGiB: 10
          storage: {type: Volume, volume: {availabilityZone: {from: Machine, name: north}}} # error provider-rule: `name` is set
      ports: [{disablePortSecurity: true, securityGroups: [{filter: {name: nodes}}]}] # warning provider-rule: `securityGroups` is set
      schedulerHintAdditionalProperties:
        - {name: a, value: {type: Bool, number: 1}} # error provider-rule: `bool` is not set; error provider-rule: `number` is set
        - {name: b, value: {type: Number, string: one}} # error provider-rule: `number` is not set; error provider-rule: `string` is set
        - {name: c, value: {type: String, bool: true}} # error provider-rule: `string` is not set; error provider-rule: `bool` is set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackCluster
metadata: {name: bastion}
spec: # error provider-rule: `disableAPIServerFloatingIP` is not `true`
  identityRef: {name: keys, cloudName: harbour}
  disableExternalNetwork: true
  managedSecurityGroups:
    allowAllInClusterTraffic: false
    allNodesSecurityGroupRules:
      - {name: ssh, direction: ingress, remoteManagedGroups: [bastion], remoteIPPrefix: 10.0.0.0/8} # error provider-rule: `remoteManagedGroups` and `remoteIPPrefix` are both set
  bastion:
    floatingIP: 192.0.2.1 # error provider-rule: `bastion.floatingIP` is set
    spec: # error provider-rule: none of `flavor` or `flavorID` is set
      image: {filter: {name: node}}
      rootVolume: {sizeGiB: 50, availabilityZone: {from: Name}} # error provider-rule: `name` is not set
      additionalBlockDevices:
        - name: logs
          sizeGiB: 10
          storage: {type: Volume, volume: {availabilityZone: {from: Machine, name: north}}} # error provider-rule: `name` is set
      schedulerHintAdditionalProperties:
        - {name: a, value: {type: Bool, number: 1}} # error provider-rule: `bool` is not set; error provider-rule: `number` is set
        - {name: b, value: {type: Number, string: one}} # error provider-rule: `number` is not set; error provider-rule: `string` is set
        - {name: c, value: {type: String, bool: true}} # error provider-rule: `string` is not set; error provider-rule: `bool` is set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackCluster
metadata: {name: empty-bastion}
spec:
  identityRef: {name: keys, cloudName: harbour}
  bastion: {enabled: true} # error provider-rule: `spec` is not set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: OpenStackMachine
metadata: {name: ports}
spec:
  flavor: {filter: {name: large}}
  image: {filter: {name: node}}
  ports: [{enablePortSecurity: false, securityGroups: [{filter: {name: nodes}}]}] # error provider-rule: `securityGroups` is set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: OpenStackCluster
metadata: {name: managed}
spec:
  identityRef: {name: keys, cloudName: harbour}
  enableExternalNetwork: false
  apiServer: {enableFloatingIP: false}
  bastion: {enabled: false, floatingIP: 192.0.2.1} # error provider-rule: `bastion.floatingIP` is set
  managedRouter: {} # error provider-rule: `externalIPs` is not set
  managedNetwork: {} # error provider-rule: none of `mtu` or `enablePortSecurity` is set
  managedSecurityGroups:
    clusterNodesSecurityGroupRules:
      - {name: ssh, direction: ingress, remoteManagedGroups: [bastion], remoteIPPrefix: 10.0.0.0/8} # error provider-rule: `remoteManagedGroups` and `remoteIPPrefix` are both set
