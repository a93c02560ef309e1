# args: --provider-version vsphere=1.16
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      flavor: small # error immutable-field: flavor
      image: {filter: {name: node}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachine
metadata: {name: one}
spec:
  flavor: small # error immutable-field: flavor
  image: {filter: {name: node}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackCluster
metadata: {name: floating}
spec: # error immutable-field: bastion
  identityRef: {name: keys, cloudName: harbour, region: south} # error immutable-field: identityRef.region
  apiServerPort: 8443 # error immutable-field: apiServerPort
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackCluster
metadata: {name: fixed}
spec:
  identityRef: {name: keys, cloudName: harbour}
  disableAPIServerFloatingIP: true
  apiServerPort: 8443
  apiServerFixedIP: 192.0.2.2 # error immutable-field: apiServerFixedIP
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: OpenStackCluster
metadata: {name: newer}
spec: # error immutable-field: bastion
  identityRef: {name: keys, cloudName: harbour, region: south} # error immutable-field: identityRef.region
  tags: [south] # error immutable-field: tags[0]
  controlPlaneEndpoint: {host: 192.0.2.4, port: 6443} # error immutable-field: controlPlaneEndpoint.host
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: OpenStackServer
metadata: {name: one}
spec:
  flavor: small # error immutable-field: flavor
  image: {filter: {name: node}}
  identityRef: {name: keys, cloudName: harbour}
  sshKeyName: harbour
  ports: []
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: ProxmoxMachine
metadata: {name: one}
spec:
  sourceNode: pve
  templateID: 100
  tags: [south] # error immutable-field: tags[0]
  disks: {bootVolume: {disk: scsi0, sizeGb: 80}} # error immutable-field: disks.bootVolume.sizeGb
  network: {networkDevices: [{name: net0, bridge: vmbr0}]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      template: other # error immutable-field: template
      network: {devices: [{networkName: main, dhcp4: true}]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereMachine
metadata: {name: one}
spec:
  template: other # error immutable-field: template
  network: {devices: [{networkName: edge, dhcp4: true}]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereVM
metadata: {name: one}
spec:
  template: other # error immutable-field: template
  thumbprint: bb
  biosUUID: bb # error immutable-field: biosUUID
  network: {devices: [{networkName: main, dhcp4: true}]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereClusterTemplate
metadata: {name: one}
spec:
  template:
    spec:
      server: south.harbour.test # error immutable-field: server
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereFailureDomain
metadata: {name: one}
spec:
  region: {name: north, type: Datacenter, tagCategory: region}
  zone: {name: pier, type: Datacenter, tagCategory: zone} # error immutable-field: zone.name
  topology: {datacenter: harbour}
---
apiVersion: vmware.infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereMachineTemplate
metadata: {name: supervised}
spec:
  template:
    spec:
      className: small # error immutable-field: className
      imageName: node
---
apiVersion: vmware.infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereMachine
metadata: {name: supervised}
spec:
  className: small # error immutable-field: className
  imageName: node
  volumes: [{name: logs, capacity: {storage: 10Gi}}]
---
apiVersion: vmware.infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereClusterTemplate
metadata: {name: supervised}
spec:
  template:
    spec:
      controlPlaneEndpoint: {host: 192.0.2.8, port: 6443}
---
apiVersion: vmware.infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereCluster
metadata: {name: changed}
spec:
  network: {nsxVPC: {createSubnetSet: false}} # error immutable-field: network.nsxVPC.createSubnetSet
---
apiVersion: vmware.infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereCluster
metadata: {name: added}
spec:
  controlPlaneEndpoint: {host: 192.0.2.6, port: 6443}
  network: {nsxVPC: {createSubnetSet: true}} # error immutable-field: network
---
apiVersion: vmware.infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereCluster
metadata: {name: removed}
spec: # error immutable-field: network.nsxVPC; error immutable-field: network
  controlPlaneEndpoint: {host: 192.0.2.7, port: 6443}
