apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: ProxmoxCluster
metadata: {name: no-pool}
spec: # error provider-rule: none of `ipv4Config` or `ipv6Config` is set
  controlPlaneEndpoint: {host: 192.0.2.1o, port: 6443} # error provider-rule: this is neither an address nor a host name
  dnsServers: [192.0.2.53]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: ProxmoxCluster
metadata: {name: empty-pool}
spec:
  controlPlaneEndpoint: {host: API.harbour.test, port: 6443}
  dnsServers: [192.0.2.53]
  ipv4Config: {addresses: [], prefix: 24, gateway: 192.0.2.254} # error provider-rule: `addresses` is not set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: ProxmoxMachine
metadata: {name: routes}
spec: # error provider-rule: none of `templateID` or `templateSelector` is set
  full: false
  storage: local # error provider-rule: `storage` is set
  vmIDRange: {start: 900, end: 800} # error provider-rule: `end` is below `start`
  network:
    networkDevices:
      - name: net0
        bridge: vmbr0
        mtu: 1000 # error provider-rule: `mtu` cannot be 1000
        linkMtu: 1000 # error provider-rule: `linkMtu` cannot be 1000
        ipPoolRef: [{apiGroup: ipam.metal3.io, kind: IPPool, name: nodes}] # error provider-rule: `apiGroup` cannot be `ipam.metal3.io`; error provider-rule: `kind` cannot be `IPPool`
        routes:
          - {to: default} # error provider-rule: `is6` is not set
          - {to: default, via: 192.0.2.254}
        routingPolicy:
          - {from: 192.0.2.0/24} # error provider-rule: `table` is not set
          - {table: 500, priority: 32766} # error provider-rule: `priority` is `32765` or `32766`
          - {table: 500, to: all} # error provider-rule: `is6` is not set
          - {table: 500, from: all} # error provider-rule: `is6` is not set
          - {table: 500, from: all, to: 192.0.2.0/24}
    vrfs:
      - {name: main, table: 254} # error provider-rule: `table` is `254` or `255`
      - name: edge
        table: 500
        routingPolicy:
          - {from: 192.0.2.0/24, table: 501} # error provider-rule: this policy names another table than its VRF
          - {from: 192.0.2.0/24, table: 500}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: ProxmoxMachine
metadata: {name: two-sources}
spec:
  templateID: 100
  templateSelector: {matchTags: [node]} # error provider-rule: `templateID` and `templateSelector` are both set
  network: {networkDevices: [{name: net0, bridge: vmbr0}]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: ProxmoxMachine
metadata: {name: no-node}
spec: # error provider-rule: `sourceNode` is not set
  templateID: 100
  network: {networkDevices: [{name: net0, bridge: vmbr0}]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: ProxmoxMachine
metadata: {name: older}
spec:
  sourceNode: pve
  templateID: 100
  network:
    default: {bridge: vmbr0, mtu: 100} # error provider-rule: `mtu` cannot be 100
    additionalDevices:
      - name: net0 # error provider-rule: `name` is `net0`
        bridge: vmbr1
        routingPolicy: [{from: 192.0.2.0/24}] # error provider-rule: `table` is not set
