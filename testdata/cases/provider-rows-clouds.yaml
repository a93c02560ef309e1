apiVersion: infrastructure.cluster.x-k8s.io/v1beta3
kind: CloudStackCluster
metadata: {name: no-domain}
spec:
  controlPlaneEndpoint: {host: 192.0.2.1, port: 6443}
  failureDomains: [] # error provider-rule: `failureDomains` is not set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta3
kind: CloudStackCluster
metadata: {name: domains}
spec:
  controlPlaneEndpoint: {host: 192.0.2.2, port: 6443}
  failureDomains:
    - name: North # error provider-rule: `name` cannot be `North`
      zone: {name: north, network: {name: ""}} # error provider-rule: none of `name` or `id` is set
      acsEndpoint: {} # error provider-rule: `name` is not set; error provider-rule: `namespace` is not set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta3
kind: CloudStackMachineTemplate
metadata: {name: no-offering}
spec:
  template:
    spec:
      offering: {} # error provider-rule: none of `name` or `id` is set
      template: {name: node}
      affinity: near # error provider-rule: `affinity` cannot be `near`
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta3
kind: CloudStackMachineTemplate
metadata: {name: groups}
spec:
  template:
    spec:
      offering: {name: large}
      template: {name: node}
      affinity: anti
      affinityGroupIDs: [spread] # error provider-rule: `affinityGroupIDs` is set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: IonosCloudCluster
metadata: {name: no-port}
spec: # warning provider-rule: `location` is not set; error provider-rule: `location` is not set
  credentialsRef: {} # error provider-rule: `name` is not set
  controlPlaneEndpoint: {host: 192.0.2.3, port: 0} # error provider-rule: `port` is not set
  loadBalancerProviderRef: {name: balancer}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: IonosCloudCluster
metadata: {name: high-port}
spec:
  credentialsRef: {name: keys}
  location: de/txl
  controlPlaneEndpoint: {host: 192.0.2.4, port: 70000} # error provider-rule: `port` cannot be 70000
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: IonosCloudMachine
metadata: {name: pools}
spec:
  datacenterID: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03
  disk: {image: {}} # error provider-rule: none of `id` or `selector` is set
  failoverIP: auto # error provider-rule: `failoverIP` cannot be `auto`
  type: VCPU
  cpuFamily: INTEL_SKYLAKE # error provider-rule: `cpuFamily` is set
  ipv4PoolRef: {apiGroup: ipam.metal3.io, kind: IPPool, name: nodes} # error provider-rule: `apiGroup` cannot be `ipam.metal3.io`; error provider-rule: `kind` cannot be `IPPool`
  ipv6PoolRef: {kind: InClusterIPPool, name: nodes} # error provider-rule: `apiGroup` is not set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeCluster
metadata: {name: a} # error provider-rule: `name` is too short
spec:
  region: us-ord
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeClusterTemplate
metadata: {name: b} # error provider-rule: `name` is too short
spec:
  template:
    spec:
      region: us-ord
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeMachine
metadata: {name: c} # error provider-rule: `name` is too short
spec:
  region: us-ord
  type: g6-standard-2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeMachineTemplate
metadata: {name: d} # error provider-rule: `name` is too short
spec:
  template:
    spec:
      region: us-ord
      type: g6-standard-2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeVPC
metadata: {name: north--quay} # error provider-rule: `name` has `--` in it
spec:
  region: us-ord
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodePlacementGroup
metadata: {name: harbour-harbour-harbour-harbour-harbour-harbour-harbour-harbour-hx} # error provider-rule: `name` is 66 characters long
spec:
  region: us-ord
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: ScalewayCluster
metadata: {name: with.dot} # error provider-rule: `name` cannot be `with.dot`
spec:
  projectID: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03
  region: fr-par
  scalewaySecretName: keys
  network:
    privateNetwork: {enabled: false, id: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03, vpcID: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03, subnet: 10.0.0.0/22} # error provider-rule: `privateNetwork.enabled` is not `true`; error provider-rule: `id` and `vpcID` are both set; error provider-rule: `id` and `subnet` are both set
    publicGateways: [{zone: fr-par-1}]
    controlPlaneLoadBalancer: {allowedRanges: [192.0.2.1]} # error provider-rule: `controlPlaneLoadBalancer.private` is not `true`; error provider-rule: this item is not an address range
    controlPlaneDNS: {domain: harbour.test, name: api}
    controlPlanePrivateDNS: {name: api} # error provider-rule: `controlPlaneDNS` and `controlPlanePrivateDNS` are both set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: ScalewayCluster
metadata: {name: extra}
spec:
  projectID: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03
  region: fr-par
  scalewaySecretName: keys
  network: # error provider-rule: `privateNetwork.enabled` is not `true`; error provider-rule: none of `controlPlaneDNS` or `controlPlanePrivateDNS` is set
    controlPlaneLoadBalancer: {private: true}
    controlPlaneExtraLoadBalancers: [{zone: fr-par-2}]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: ScalewayMachine
metadata: {name: neither}
spec:
  image: {} # error provider-rule: none of `id`, `name` or `label` is set
  rootVolume: {type: local, iops: 5000} # error provider-rule: `type` is not `block`
  placementGroup: {} # error provider-rule: none of `id` or `name` is set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: ScalewayMachine
metadata: {name: both}
spec:
  image: {name: node, label: ubuntu_noble} # error provider-rule: `name` and `label` are both set
  securityGroup: {id: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03, name: nodes} # error provider-rule: `id` and `name` are both set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: ScalewayManagedControlPlane
metadata: {name: ranges}
spec:
  version: v1.33.2
  acl: {allowedRanges: [192.0.2.1]} # error provider-rule: this item is not an address range
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: ScalewayCluster
metadata: {name: no-name}
spec:
  projectID: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03
  region: fr-par
  scalewaySecretName: keys
  network: # error provider-rule: `controlPlaneDNS` is not set
    privateNetwork: {enabled: true, subnet: 10.0.0.0} # error provider-rule: `subnet` is not an address range
    controlPlaneExtraLoadBalancers: [{zone: fr-par-2}]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: ScalewayCluster
metadata: {name: no-domain}
spec:
  projectID: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03
  region: fr-par
  scalewaySecretName: keys
  network:
    controlPlaneDNS: {name: api} # error provider-rule: `controlPlaneDNS.domain` is not set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: TinkerbellCluster
metadata: {name: overrides}
spec:
  templateOverride: "version: one"
  templateOverrideRef: {name: install} # error provider-rule: `templateOverride` and `templateOverrideRef` are both set
