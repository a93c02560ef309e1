apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereMachineTemplate
metadata: {name: devices}
spec:
  template:
    spec: # error provider-rule: `powerOffMode` is not `trySoft`
      template: node
      providerID: vsphere://one # error provider-rule: `providerID` is set
      hardwareVersion: "17" # error provider-rule: `hardwareVersion` cannot be `17`
      guestSoftPowerOffTimeout: 5m
      network: {devices: [{networkName: main, dhcp4: true}]}
      pciDevices:
        - {vendorId: 4318} # error provider-rule: none of `deviceId` or `vGPUProfile` is set
        - {deviceId: 7864} # error provider-rule: `vendorId` is not set
        - {deviceId: 7864, vGPUProfile: grid} # error provider-rule: `deviceId` is set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereVM
metadata: {name: windows-on-the-quay} # error provider-rule: `name` is 19 characters long
spec: # error provider-rule: `powerOffMode` is not `trySoft`
  template: node
  os: Windows
  guestSoftPowerOffTimeout: 5m
  network: {devices: [{networkName: main, ipAddrs: [192.0.2.10]}]} # error provider-rule: this item is not an address range
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereClusterIdentity
metadata: {name: keys}
spec: # warning provider-rule: `allowedNamespaces` is not set
  secretName: keys
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereFailureDomain
metadata: {name: zone}
spec:
  region: {name: north, type: HostGroup, tagCategory: region} # error provider-rule: `region.type` is `HostGroup`
  zone: {name: quay, type: ComputeCluster, tagCategory: zone}
  topology: # error provider-rule: `topology.computeCluster` is not set
    datacenter: harbour
    networks: [main]
    networkConfigurations: [{networkName: main}] # error provider-rule: `networks` and `networkConfigurations` are both set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereFailureDomain
metadata: {name: region}
spec:
  region: {name: north, type: ComputeCluster, tagCategory: region}
  zone: {name: quay, type: HostGroup, tagCategory: zone}
  topology: {datacenter: harbour} # error provider-rule: `topology.computeCluster` is not set; error provider-rule: `topology.hosts` is not set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereFailureDomain
metadata: {name: hosts}
spec:
  region: {name: north, type: Datacenter, tagCategory: region}
  zone: {name: quay, type: HostGroup, tagCategory: zone}
  topology: {datacenter: harbour, hosts: {vmGroupName: nodes, hostGroupName: quay}} # error provider-rule: `computeCluster` is not set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachine
metadata: {name: soft}
spec:
  template: node
  powerOffMode: soft # error provider-rule: `powerOffMode` is not `trySoft`
  guestSoftPowerOffTimeoutSeconds: 300
  network: {devices: [{networkName: main, dhcp4: true}]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereVM
metadata: {name: soft}
spec:
  template: node
  powerOffMode: soft # error provider-rule: `powerOffMode` is not `trySoft`
  guestSoftPowerOffTimeoutSeconds: 300
  network: {devices: [{networkName: main, dhcp4: true}]}
---
apiVersion: vmware.infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachine
metadata: {name: supervised}
spec:
  className: large
  imageName: node
  network:
    interfaces:
      primary: {networkRef: {apiVersion: crd.nsx.vmware.com/v1alpha1, kind: Subnet, name: main}} # error provider-rule: `kind` cannot be `Subnet`
      secondary:
        - {name: eth0, networkRef: {apiVersion: crd.nsx.vmware.com/v1alpha1, kind: Subnet, name: a}} # error provider-rule: `name` is `eth0`
        - {name: eth1, networkRef: {apiVersion: vmware.com/v1alpha1, kind: VirtualNetwork, name: b}} # error provider-rule: `kind` cannot be `VirtualNetwork`
        - {name: eth1, networkRef: {apiVersion: crd.nsx.vmware.com/v1alpha1, kind: SubnetSet, name: c}} # error provider-rule: two items of `secondary` have the same `name`
