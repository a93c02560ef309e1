apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: harbour
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: harbour}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HetznerCluster, name: harbour}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HetznerCluster
metadata:
  name: harbour
spec:
  controlPlaneRegions: [hel1, ash] # error provider-rule: more than one network zone
  controlPlaneLoadBalancer: {enabled: false}
  controlPlaneEndpoint:
    host: "" # error provider-rule: neither a load balancer nor an endpoint
    port: 443
  hcloudPlacementGroups: [{name: cranes}]
  hetznerSecretRef: {name: hetzner, key: {hcloudToken: token}}
  sshKeys: {}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HetznerCluster
metadata:
  name: nowhere
spec:
  controlPlaneRegions: [] # error provider-rule: has no region
  controlPlaneLoadBalancer: {region: hel1}
  hetznerSecretRef: {name: hetzner, key: {hcloudToken: token}}
  sshKeys: {}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: tugs
spec:
  clusterName: harbour
  template:
    spec:
      clusterName: harbour
      version: v1.34.1
      bootstrap:
        dataSecretName: tugs
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HCloudMachineTemplate, name: tugs}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HCloudMachineTemplate
metadata:
  name: tugs
spec:
  template:
    spec:
      type: cpx31
      imageName: ubuntu-24.04
      placementGroupName: tugs # warning reference-name: no placement group `tugs`
