apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata: {name: names.with.dots} # error provider-rule: `name` cannot be `names.with.dots`
spec: # error provider-rule: `identityRef` is not set
  bastionSpec: {azureBastion: {enableTunneling: true}} # error provider-rule: `sku` is not `Standard`
  networkSpec:
    vnet: {resourceGroup: north/quay} # error provider-rule: `resourceGroup` cannot be `north/quay`
    privateDNSZoneName: harbour..test # error provider-rule: `privateDNSZoneName` cannot be `harbour..test`
    apiServerLB:
      name: api/lb # error provider-rule: `name` cannot be `api/lb`
      type: Public # error provider-rule: `apiServerLB.type` is not `Internal`
      sku: Basic # error provider-rule: `sku` cannot be `Basic`
      idleTimeoutInMinutes: 60 # error provider-rule: `idleTimeoutInMinutes` cannot be 60
      frontendIPs: [{name: front}] # error provider-rule: `frontendIPs[].publicIP` is not set
    subnets:
      - name: north quay # error provider-rule: `name` cannot be `north quay`
        role: cluster
        securityGroup:
          securityRules:
            - {name: a, protocol: Tcp, priority: 50} # error provider-rule: `priority` cannot be 50
            - {name: b, protocol: Tcp, priority: 200, source: "*", sources: [10.0.0.0/8]} # error provider-rule: `source` and `sources` are both set
        serviceEndpoints:
          - {service: Storage, locations: [westeurope]} # error provider-rule: `service` cannot be `Storage`
          - {service: Microsoft.Sql, locations: []} # error provider-rule: `locations` is not set
          - {service: Microsoft.Web, locations: [West Europe]} # error provider-rule: this item cannot be `West Europe`
        privateEndpoints:
          - name: no links # error provider-rule: `privateLinkServiceConnections` is not set; error provider-rule: `name` cannot be `no links`
          - name: links
            privateLinkServiceConnections:
              - {name: a} # error provider-rule: `privateLinkServiceID` is not set
              - {privateLinkServiceID: storage} # error provider-rule: `privateLinkServiceID` cannot be `storage`
              - {name: b c, privateLinkServiceID: /subscriptions/s/resourceGroups/g/providers/p/t/n} # error provider-rule: `name` cannot be `b c`
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata: {name: inner}
spec:
  identityRef: {kind: Secret, name: keys} # error provider-rule: `kind` is not `AzureClusterIdentity`
  networkSpec: # error provider-rule: `privateDNSZoneName` is not set
    privateDNSZoneResourceGroup: north/quay # error provider-rule: `privateDNSZoneResourceGroup` cannot be `north/quay`
    controlPlaneOutboundLB: {frontendIPsCount: 20} # error provider-rule: `frontendIPsCount` cannot be 20
    apiServerLB:
      type: Internal
      frontendIPs:
        - {name: a, privateIP: 10.0.0.300} # error provider-rule: the load balancer's address 10.0.0.300 lies outside the
        - {name: b, privateIP: 10.0.0.101} # error provider-rule: the API server's load balancer has a second `privateIP`
        - {name: c, publicIP: {name: outer}} # error provider-rule: `frontendIPs[].publicIP` is set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata: {name: six}
spec:
  identityRef: {kind: AzureClusterIdentity, name: keys}
  networkSpec:
    vnet: {cidrBlocks: [10.0.0.0/8, "2001:db8::/56"]}
    subnets: [{name: nodes, role: node, cidrBlocks: [10.1.0.0/16, "2001:db8::/64"]}]
    apiServerLB:
      frontendIPs:
        - {name: a, publicIP: {name: first}}
        - {name: b, publicIP: {name: second}} # error provider-rule: the API server's load balancer has a second `publicIP`
    nodeOutboundLB:
      idleTimeoutInMinutes: 2 # error provider-rule: the nodes' load balancer cannot have this
      frontendIPsCount: 17 # error provider-rule: the nodes' load balancer cannot have this `frontendIPsCount`
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata: {name: four}
spec:
  identityRef: {kind: AzureClusterIdentity, name: keys}
  networkSpec:
    nodeOutboundLB: {idleTimeoutInMinutes: 2}
    vnet: {cidrBlocks: [10.0.0.0]} # error provider-rule: this item is not an address range
    apiServerLB: {type: Private} # error provider-rule: `type` cannot be `Private`
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureClusterTemplate
metadata: {name: one-subnet}
spec:
  template:
    spec:
      networkSpec:
        subnets: # error provider-rule: no subnet has the role `control-plane`; error provider-rule: no subnet has the role `node`
          - {name: all, role: cluster}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureClusterTemplate
metadata: {name: nameless}
spec:
  template:
    spec:
      networkSpec:
        subnets:
          - {name: control, role: control-plane}
          - {role: node} # error provider-rule: `name` is not set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureClusterIdentity
metadata: {name: keys}
spec: # warning provider-rule: `allowedNamespaces` is not set
  type: WorkloadIdentity
  clientID: harbour
  tenantID: harbour
