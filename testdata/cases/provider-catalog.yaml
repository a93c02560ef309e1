# capilint: ignore-file[provider-missing] a sample of many providers
apiVersion: operator.cluster.x-k8s.io/v1alpha2
kind: CoreProvider
metadata:
  name: cluster-api
spec:
  manager:
    leaderElection: {leaderElect: true}
  fetchConfig:
    oci: registry.example.com/core
    url: https://git.example.com/releases # error provider-rule
---
apiVersion: turtles-capi.cattle.io/v1alpha1
kind: CAPIProvider
metadata:
  name: harbour
spec:
  type: infrastructure
  version: 2.1.0 # error provider-rule: cannot be `2.1.0`
---
apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata:
  name: 3f2b8c1e-9a44-4d0b-8c55-0e1d2a3b4c5d # error provider-rule: cannot be a UUID
  namespace: racks
spec:
  online: true
  bmc:
    address: redfsh+https://192.0.2.9/redfish/v1/Systems/1 # error provider-rule: `redfish`
    credentialsName: rack-one
  userData:
    name: rack-one-user
    namespace: elsewhere # error provider-rule: another namespace
  rootDeviceHints:
    deviceName: sda # error provider-rule: cannot be `sda`
  raid:
    hardwareRAIDVolumes:
    - level: "1"
      controller: main
      physicalDisks: [bay-0, bay-1]
      numberOfPhysicalDisks: 3 # error provider-rule: write 2
---
apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata:
  name: rack-two
spec:
  online: true
  bootMACAddress: 00:00:5e:00:53:02
  bmc: {address: "irmc://192.0.2.10", credentialsName: rack-two}
---
apiVersion: metal3.io/v1alpha1
kind: HostFirmwareComponents
metadata:
  name: rack-two
spec:
  updates: bios # error wrong-type
---
apiVersion: k0smotron.io/v1beta1
kind: Cluster
metadata:
  name: small
spec:
  replcas: 1 # error unknown-field: replicas
---
apiVersion: ipam.metal3.io/v1alpha1
kind: IPPool
metadata:
  name: racks
spec:
  namePrefix: racks
  prefix: wide # error wrong-type
---
apiVersion: ipam.cluster.x-k8s.io/v1alpha1
kind: NutanixIPPool
metadata:
  name: by-name
spec: # error provider-rule: is not a UUID
  subnet: harbour
  prismCentral:
    address: https://prism.example.com # error provider-rule: no scheme
    port: 9440
    credentialsSecretRef: {name: prism}
---
apiVersion: ipam.cluster.x-k8s.io/v1alpha1
kind: NutanixIPPool
metadata:
  name: by-id
spec:
  subnet: 3f2b8c1e-9a44-4d0b-8c55-0e1d2a3b4c5d
  prismCentral: {address: 192.0.2.4, port: 9440, credentialsSecretRef: {name: prism}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeMachineTemplate
metadata:
  name: web--pool # error provider-rule: has `--` in it
spec:
  template:
    spec:
      region: nl-ams
      type: g6-standard-2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: IonosCloudMachineTemplate
metadata:
  name: spaced
spec:
  template:
    spec:
      datacenterID: 3f2b8c1e-9a44-4d0b-8c55-0e1d2a3b4c5d
      disk: {diskType: SSD Premium, image: {id: noble}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: IonosCloudMachineTemplate
metadata:
  name: half
spec:
  template:
    spec:
      datacenterID: 3f2b8c1e-9a44-4d0b-8c55-0e1d2a3b4c5d
      disk: {diskType: SSD, image: {id: noble}} # error invalid-value: SSD Premium
---
apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata:
  name: rack-three
spec:
  online: true
  firmware: {sriovEnabled: false, virtualizationEnabled: true}
---
apiVersion: controlplane.cluster.x-k8s.io/v1alpha2
kind: KamajiControlPlane
metadata:
  name: tenant
spec:
  version: 1.34.1
  network:
    serviceType: NodePort
    loadBalancerConfig:
      loadBalancerClass: example.com/edge # error provider-rule: is not `LoadBalancer`
---
# Only a pre-release has this API version, and the third subnet.
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: OpenStackCluster
metadata:
  name: ahead
spec:
  identityRef: {name: cloud, cloudName: main}
  enableExternalNetwork: false
  apiServer:
    enableFloatingIP: true # error provider-rule: set `apiServer.enableFloatingIP` to `false`
---
# A pre-release refuses the empty endpoint, and no final release does.
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: VCluster
metadata:
  name: nested
spec:
  controlPlaneEndpoint: {host: "", port: 0}
---
# Two projects have this kind, each in its own API version.
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: ProxmoxMachineTemplate
metadata:
  name: other
spec:
  template:
    spec:
      image: {url: "https://images.example.com/noble.img"}
      hardwre: {cpu: 2} # error unknown-field: hardware
---
# This pins the IPAM provider, and not the infrastructure provider of the same name.
apiVersion: operator.cluster.x-k8s.io/v1alpha2
kind: IPAMProvider
metadata:
  name: nutanix
spec:
  version: v0.4.0
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: NutanixFailureDomain
metadata:
  name: rack
spec:
  prismElementCluster: {type: id, name: east} # error invalid-value
  subnets: [{type: name, name: nodes}]
