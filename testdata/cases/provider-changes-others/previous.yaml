apiVersion: infrastructure.cluster.x-k8s.io/v1beta3
kind: CloudStackCluster
metadata: {name: one}
spec:
  controlPlaneEndpoint: {host: 192.0.2.1, port: 6443}
  failureDomains: [{name: north, zone: {network: {name: main}}, acsEndpoint: {name: keys, namespace: harbour}}]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta3
kind: CloudStackMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      offering: {name: large}
      template: {name: node}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: DockerMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      customImage: harbour.test/node
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: IBMVPCMachine
metadata: {name: one}
spec:
  zone: eu-de-1
  image: {name: node}
  additionalVolumes: [{name: logs, sizeGiB: 20}, {name: data, sizeGiB: 20}]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: DOMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      image: node
      size: s-2vcpu-8gb
      sshKeys: []
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: MaasMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      image: node
      minCPU: 2
      minMemory: 8192
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: NutanixFailureDomain
metadata: {name: one}
spec:
  prismElementCluster: {type: name, name: north}
  subnets: [{type: name, name: main}]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: NutanixMetroSite
metadata: {name: one}
spec:
  metroRef: {name: north}
  preferredFailureDomain: {name: one}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OscMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      node: {vm: {vmType: tinav6.c4r8p2, keypairName: harbour}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: TinkerbellMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      imageLookupOSDistro: ubuntu
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha3
kind: MetalMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      serverClassRef: {name: large}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: IonosCloudCluster
metadata: {name: one}
spec:
  credentialsRef: {name: keys}
  location: de/txl
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: IonosCloudMachine
metadata: {name: one}
spec:
  datacenterID: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03
  networkID: "1"
  disk: {image: {id: node}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: KubeSwiftMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      backend: {swiftGuest: {imageRef: node, guestClassRef: large}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: KubevirtClusterTemplate
metadata: {name: one}
spec:
  template:
    spec:
      controlPlaneServiceTemplate: {spec: {type: ClusterIP}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: KubevirtMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      virtualMachineTemplate: {spec: {runStrategy: Always, template: {spec: {domain: {devices: {}}}}}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: ScalewayCluster
metadata: {name: one}
spec:
  projectID: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03
  region: fr-par
  scalewaySecretName: keys
  controlPlaneEndpoint: {host: 192.0.2.3, port: 6443}
  network:
    controlPlaneDNS: {domain: harbour.test, name: api}
    controlPlaneLoadBalancer: {zone: fr-par-1}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: ScalewayManagedCluster
metadata: {name: one}
spec:
  projectID: 7d1c9f52-3b0e-4a86-9c47-5e2f8a6b1d03
  region: fr-par
  scalewaySecretName: keys
  network: {privateNetwork: {subnet: 10.0.0.0/22}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: ScalewayMachine
metadata: {name: one}
spec:
  image: {name: node}
  providerID: scaleway://instance/fr-par-1/a
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: ScalewayManagedControlPlane
metadata: {name: one}
spec:
  version: v1.33.2
  cni: cilium
  clusterName: north
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: ScalewayManagedMachinePool
metadata: {name: one}
spec:
  nodeType: PRO2-S
  zone: fr-par-1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: ScalewayMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      commercialType: PRO2-S
      image: {name: node}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeCluster
metadata: {name: one}
spec:
  region: us-ord
  vpcID: 1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeMachine
metadata: {name: one}
spec:
  region: us-ord
  type: g6-standard-2
  image: linode/ubuntu24.04
  firewallID: 1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodePlacementGroup
metadata: {name: one}
spec:
  region: us-ord
  placementGroupPolicy: strict
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeObjectStorageKey
metadata: {name: one}
spec:
  bucketAccess: [{bucketName: logs, permissions: read_only, region: us-ord}]
  generatedSecret: {name: north}
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: one}
spec:
  chartName: cilium
  repoURL: https://charts.harbour.test
  clusterSelector: {matchLabels: {cni: cilium}}
  reconcileStrategy: InstallOnce
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmReleaseProxy
metadata: {name: one}
spec:
  chartName: cilium
  repoURL: https://charts.harbour.test
  clusterRef: {name: harbour}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
kind: TalosConfig
metadata: {name: one}
spec:
  generateType: worker
---
apiVersion: controlplane.cluster.x-k8s.io/v1alpha2
kind: KamajiControlPlane
metadata: {name: one}
spec:
  version: v1.33.2
  dataStoreUsername: north
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: RKE2ControlPlaneTemplate
metadata: {name: one}
spec:
  template:
    spec:
      version: v1.33.2+rke2r1
      rolloutStrategy: {}
      registrationMethod: internal-first
