apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      flavor: large
      image: {filter: {name: node}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachine
metadata: {name: one}
spec:
  flavor: large
  image: {filter: {name: node}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackCluster
metadata: {name: floating}
spec:
  identityRef: {name: keys, cloudName: harbour, region: north}
  bastion: {spec: {flavor: small, image: {filter: {name: node}}}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackCluster
metadata: {name: fixed}
spec:
  identityRef: {name: keys, cloudName: harbour}
  disableAPIServerFloatingIP: true
  apiServerFixedIP: 192.0.2.1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: OpenStackCluster
metadata: {name: newer}
spec:
  identityRef: {name: keys, cloudName: harbour, region: north}
  tags: [north]
  controlPlaneEndpoint: {host: 192.0.2.3, port: 6443}
  bastion: {spec: {flavor: {filter: {name: small}}, image: {filter: {name: node}}}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: OpenStackServer
metadata: {name: one}
spec:
  flavor: large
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
  tags: [north]
  disks: {bootVolume: {disk: scsi0, sizeGb: 50}}
  network: {networkDevices: [{name: net0, bridge: vmbr0}]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      template: node
      network: {devices: [{networkName: main, dhcp4: true}]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereMachine
metadata: {name: one}
spec:
  template: node
  network: {devices: [{networkName: main, dhcp4: true}]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereVM
metadata: {name: one}
spec:
  template: node
  thumbprint: aa
  biosUUID: aa
  network: {devices: [{networkName: main, dhcp4: true}]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereClusterTemplate
metadata: {name: one}
spec:
  template:
    spec:
      server: north.harbour.test
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereFailureDomain
metadata: {name: one}
spec:
  region: {name: north, type: Datacenter, tagCategory: region}
  zone: {name: quay, type: Datacenter, tagCategory: zone}
  topology: {datacenter: harbour}
---
apiVersion: vmware.infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereMachineTemplate
metadata: {name: supervised}
spec:
  template:
    spec:
      className: large
      imageName: node
---
apiVersion: vmware.infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereMachine
metadata: {name: supervised}
spec:
  className: large
  imageName: node
---
apiVersion: vmware.infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereClusterTemplate
metadata: {name: supervised}
spec:
  template:
    spec:
      controlPlaneEndpoint: {host: 192.0.2.5, port: 6443}
---
apiVersion: vmware.infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereCluster
metadata: {name: changed}
spec:
  network: {nsxVPC: {createSubnetSet: true}}
---
apiVersion: vmware.infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereCluster
metadata: {name: added}
spec:
  controlPlaneEndpoint: {host: 192.0.2.6, port: 6443}
---
apiVersion: vmware.infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereCluster
metadata: {name: removed}
spec:
  controlPlaneEndpoint: {host: 192.0.2.7, port: 6443}
  network: {nsxVPC: {createSubnetSet: true}}
