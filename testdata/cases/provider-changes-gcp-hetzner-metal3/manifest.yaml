# args: --provider-version hetzner=1.1
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPMachine
metadata: {name: one}
spec:
  instanceType: n2-standard-8 # error immutable-field: instanceType
  additionalLabels: {team: south}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      instanceType: n2-standard-8 # error immutable-field: instanceType
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPCluster
metadata: {name: one}
spec:
  project: south # error immutable-field: project
  region: europe-west1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPManagedCluster
metadata: {name: one}
spec:
  project: south # error immutable-field: project
  region: europe-west1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPManagedControlPlane
metadata: {name: one}
spec:
  project: harbour
  location: europe-west4 # error immutable-field: location
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPManagedMachinePool
metadata: {name: one}
spec:
  diskSizeGb: 80 # error immutable-field: diskSizeGb
  nodeNetwork: {podRangeName: south} # error immutable-field: nodeNetwork.podRangeName
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HetznerBareMetalMachine
metadata: {name: one}
spec:
  providerID: hcloud://bm-2 # error immutable-field: providerID
  installImage:
    partitions: [{mount: /, fileSystem: ext4, size: all}]
    image: {path: /root/other.tar.gz} # error immutable-field: installImage.image.path
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HetznerBareMetalHost
metadata: {name: one}
spec:
  serverID: 2 # error immutable-field: serverID
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HCloudMachine
metadata: {name: one}
spec:
  type: cpx41 # error immutable-field: type
  imageName: ubuntu-24.04
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HCloudMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      type: cpx41 # error immutable-field: type
      imageName: ubuntu-24.04
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HetznerCluster
metadata: {name: one}
spec:
  controlPlaneRegions: [fsn1]
  sshKeys: {}
  hetznerSecretRef: {name: keys, key: {hcloudToken: token}}
  controlPlaneLoadBalancer:
    region: nbg1 # error immutable-field: controlPlaneLoadBalancer.region
    enableProxyProtocol: false # error immutable-field: controlPlaneLoadBalancer.enableProxyProtocol
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: Metal3DataTemplate
metadata: {name: workers}
spec:
  clusterName: harbour
  metaData: {strings: [{key: rack, value: south}]} # error immutable-field: metaData.strings[0].value
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: Metal3Data
metadata: {name: workers-1}
spec:
  index: 1
  template: {name: workers}
  claim: {name: two} # error immutable-field: claim.name
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: Metal3DataClaim
metadata: {name: one}
spec:
  template: {name: others} # error immutable-field: template.name
