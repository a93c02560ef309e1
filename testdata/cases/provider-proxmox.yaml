apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: harbour
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: TalosControlPlane, name: harbour}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: ProxmoxCluster, name: harbour}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: ProxmoxCluster
metadata:
  name: harbour
spec:
  controlPlaneEndpoint: {host: 192.0.2.15, port: 6443}
  dnsServers: [192.0.2.1]
  ipv4Config:
    prefix: 24
    gateway: 192.0.2.1
    addresses:
      - 192.0.2.10-192.0.2.20 # error provider-rule: holds the API endpoint
      - 192.0.2.30-40 # error provider-rule: no address, range or CIDR block
      - 192.0.2.64/28
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: ProxmoxCluster
metadata:
  name: quay
spec:
  controlPlaneEndpoint:
    host: https://quay.example.com # error provider-rule: neither an address nor a host name
    port: 6443
  dnsServers: [192.0.2.1]
  ipv4Config: {prefix: 24, gateway: 192.0.2.1, addresses: [192.0.2.64/28]}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: cranes
spec:
  clusterName: harbour
  template:
    spec:
      clusterName: harbour
      version: v1.34.1
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: TalosConfigTemplate, name: cranes}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: ProxmoxMachineTemplate, name: cranes}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
kind: TalosConfigTemplate
metadata:
  name: cranes
spec:
  template:
    spec:
      generateType: workers # warning provider-rule: write `worker`
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: ProxmoxMachineTemplate
metadata:
  name: cranes
spec:
  template:
    spec:
      sourceNode: pve
      templateID: 100
      checks: {} # warning machine-image: waits for its status
      network:
        zone: east # warning reference-name: no zone `east`
        networkDevices: # warning provider-rule: skip `net1`
          - {name: net0, bridge: vmbr0, defaultIPv4: true, mtu: 1}
          - {name: net2, bridge: vmbr1, defaultIPv4: true} # warning provider-rule: two devices have
---
# Another project's kind of the same name and version.
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: ProxmoxMachineTemplate
metadata:
  name: namesake
spec:
  template:
    spec:
      resources: {cpuCores: 2}
      networks: [{bridge: vmbr0}]
