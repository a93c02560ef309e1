apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereMachineTemplate
metadata:
  name: cranes
spec:
  template:
    spec:
      template: ubuntu
      network:
        devices:
          - networkName: nodes # warning provider-rule: no source of an address
          - {networkName: storage, gateway4: 192.0.2.1}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereDeploymentZone
metadata:
  name: north-hall
spec:
  server: vcenter.example.com
  placementConstraint: {}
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
      failureDomain: north-hal # warning reference-name: `north-hall`
      version: v1.34.1
      bootstrap:
        dataSecretName: cranes
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereMachineTemplate, name: cranes}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: RKE2Config
metadata:
  name: mirror
spec:
  privateRegistriesConfig:
    configs:
      registry.example.com: {} # error provider-rule: none of `authSecret` or `tls`
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: DockerCluster
metadata:
  name: harbour
spec:
  failureDomains: [{name: west}, {name: east}] # error provider-rule: not sorted by `name`
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPMachineTemplate
metadata:
  name: sealed
spec:
  template:
    spec:
      instanceType: e2-medium # error provider-rule: while `confidentialCompute` is
      confidentialCompute: Enabled
      onHostMaintenance: Migrate # error provider-rule: set `onHostMaintenance` to `Terminate`
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata:
  name: network
spec:
  clusterSelector: {}
  chartName: cilium
  repoURL: helm.example.com # error provider-rule: is not a URI
---
apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
kind: TalosControlPlane
metadata:
  name: harbour
spec:
  version: 1.34.1
  replicas: 4 # warning etcd-quorum: survive 1 failure, no more than 3 would
  infrastructureTemplate:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1 # warning reference-kind: use the group `infrastructure.cluster.x-k8s.io`
    kind: VSphereMachineTemplate
    name: cranes
  controlPlaneConfig: {controlplane: {generateType: controlplane}}
