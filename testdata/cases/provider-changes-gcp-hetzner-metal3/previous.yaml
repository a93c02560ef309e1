apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPMachine
metadata: {name: one}
spec:
  instanceType: n2-standard-4
  additionalLabels: {team: north}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      instanceType: n2-standard-4
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPCluster
metadata: {name: one}
spec:
  project: north
  region: europe-west1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPManagedCluster
metadata: {name: one}
spec:
  project: north
  region: europe-west1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPManagedControlPlane
metadata: {name: one}
spec:
  project: harbour
  location: europe-west1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPManagedMachinePool
metadata: {name: one}
spec:
  diskSizeGb: 50
  nodeNetwork: {podRangeName: north}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HetznerBareMetalMachine
metadata: {name: one}
spec:
  providerID: hcloud://bm-1
  installImage:
    partitions: [{mount: /, fileSystem: ext4, size: all}]
    image: {path: /root/node.tar.gz}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HetznerBareMetalHost
metadata: {name: one}
spec:
  serverID: 1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HCloudMachine
metadata: {name: one}
spec:
  type: cpx31
  imageName: ubuntu-24.04
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HCloudMachineTemplate
metadata: {name: one}
spec:
  template:
    spec:
      type: cpx31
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
    region: fsn1
    enableProxyProtocol: true
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: Metal3DataTemplate
metadata: {name: workers}
spec:
  clusterName: harbour
  metaData: {strings: [{key: rack, value: north}]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: Metal3Data
metadata: {name: workers-1}
spec:
  index: 1
  template: {name: workers}
  claim: {name: one}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: Metal3DataClaim
metadata: {name: one}
spec:
  template: {name: workers}
