apiVersion: infrastructure.cluster.x-k8s.io/v1beta3
kind: CloudStackCluster
metadata: {name: one}
spec:
  controlPlaneEndpoint: {host: 192.0.2.2, port: 6443} # error immutable-field: controlPlaneEndpoint.host
  failureDomains: [{name: north, zone: {network: {name: main}}, acsEndpoint: {name: keys, namespace: harbour}}]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta3
kind: CloudStackMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      offering: {name: small} # error immutable-field: offering.name
      template: {name: node}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: DockerMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      customImage: harbour.test/other # error immutable-field: customImage
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: IBMVPCMachine
metadata: {name: one}
spec:
  zone: eu-de-1
  image: {name: node}
  additionalVolumes: [{name: logs, sizeGiB: 20}] # warning immutable-field: the item `data`
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: DOMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      image: node
      size: s-4vcpu-8gb # error immutable-field: size
      sshKeys: []
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: MaasMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      image: node
      minCPU: 4 # error immutable-field: minCPU
      minMemory: 8192
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: NutanixFailureDomain
metadata: {name: one}
spec:
  prismElementCluster: {type: name, name: south} # error immutable-field: prismElementCluster.name
  subnets: [{type: name, name: main}]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: NutanixMetroSite
metadata: {name: one}
spec:
  metroRef: {name: south} # error immutable-field: metroRef.name
  preferredFailureDomain: {name: one}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OscMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      node: {vm: {vmType: tinav6.c8r8p2, keypairName: harbour}} # error immutable-field: node.vm.vmType
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: TinkerbellMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      imageLookupOSDistro: rocky # error immutable-field: imageLookupOSDistro
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha3
kind: MetalMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      serverClassRef: {name: small} # error immutable-field: serverClassRef.name
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: IonosCloudCluster
metadata: {name: one}
spec:
  credentialsRef: {name: keys}
  location: de/fra # error immutable-field: location
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: IonosCloudMachine
metadata: {name: one}
spec:
  datacenterID: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d04 # error immutable-field: datacenterID
  networkID: "2" # error immutable-field: networkID
  disk: {image: {id: node}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: KubeSwiftMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      backend: {swiftGuest: {imageRef: other, guestClassRef: large}} # error immutable-field: backend.swiftGuest.imageRef
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: KubevirtClusterTemplate
metadata: {name: one}
spec:
  template:
    spec:
      controlPlaneServiceTemplate: {spec: {type: LoadBalancer}} # error immutable-field: controlPlaneServiceTemplate.spec.type
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: KubevirtMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      virtualMachineTemplate: {spec: {runStrategy: Once, template: {spec: {domain: {devices: {}}}}}} # error immutable-field: virtualMachineTemplate.spec.runStrategy
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: ScalewayCluster
metadata: {name: one}
spec:
  projectID: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03
  region: nl-ams # error immutable-field: region
  scalewaySecretName: keys
  controlPlaneEndpoint: {host: 192.0.2.4, port: 6443} # error immutable-field: controlPlaneEndpoint.host
  network:
    controlPlaneDNS: {domain: harbour.test, name: edge} # error immutable-field: network.controlPlaneDNS.name
    controlPlaneLoadBalancer: {zone: fr-par-2} # error immutable-field: network.controlPlaneLoadBalancer.zone
    privateNetwork: {enabled: true} # error immutable-field: network.privateNetwork
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: ScalewayManagedCluster
metadata: {name: one}
spec: # error immutable-field: network.privateNetwork
  projectID: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03
  region: fr-par
  scalewaySecretName: keys
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: ScalewayMachine
metadata: {name: one}
spec:
  image: {name: other} # error immutable-field: image.name
  providerID: scaleway://instance/fr-par-1/b # error immutable-field: providerID
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: ScalewayManagedControlPlane
metadata: {name: one}
spec:
  version: v1.33.2
  cni: calico # error immutable-field: cni
  clusterName: south # error immutable-field: clusterName
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: ScalewayManagedMachinePool
metadata: {name: one}
spec:
  nodeType: PRO2-M # error immutable-field: nodeType
  zone: fr-par-1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: ScalewayMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      commercialType: PRO2-M # error immutable-field: commercialType
      image: {name: node}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeCluster
metadata: {name: one}
spec:
  region: us-ord
  vpcID: 2 # error immutable-field: vpcID
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeMachine
metadata: {name: one}
spec:
  region: us-ord
  type: g6-standard-2
  image: linode/debian12 # error immutable-field: image
  firewallID: 2 # warning immutable-field: firewallID
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodePlacementGroup
metadata: {name: one}
spec:
  region: us-sea # error immutable-field: region
  placementGroupPolicy: flexible # error immutable-field: placementGroupPolicy
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeObjectStorageKey
metadata: {name: one}
spec:
  bucketAccess: [{bucketName: logs, permissions: read_only, region: us-ord}]
  generatedSecret: {name: south} # error immutable-field: generatedSecret.name
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: one}
spec:
  chartName: cilium
  repoURL: https://charts.harbour.test
  clusterSelector: {matchLabels: {cni: cilium}}
  reconcileStrategy: Continuous # error immutable-field: reconcileStrategy
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmReleaseProxy
metadata: {name: one}
spec:
  chartName: calico # error immutable-field: chartName
  repoURL: https://charts.harbour.test
  clusterRef: {name: harbour}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
kind: TalosConfig
metadata: {name: one}
spec:
  generateType: controlplane # error immutable-field: generateType
---
apiVersion: controlplane.cluster.x-k8s.io/v1alpha2
kind: KamajiControlPlane
metadata: {name: one}
spec:
  version: v1.33.2
  dataStoreUsername: south # error immutable-field: dataStoreUsername
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: RKE2ControlPlaneTemplate
metadata: {name: one}
spec:
  template:
    spec:
      version: v1.33.2+rke2r1
      rolloutStrategy: {}
      registrationMethod: internal-only-ips # error immutable-field: registrationMethod
