apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  name: standard
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: VSphereClusterTemplate, name: standard}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: RKE2ControlPlaneTemplate, name: standard}
    machineInfrastructure:
      templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachineTemplate, name: standard}
  patches:
    - name: site
      definitions:
      - selector:
          apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
          kind: VSphereClusterTemplate
          matchResources: {infrastructureCluster: true}
        jsonPatches:
          - {op: add, path: /spec/template/spec/identityRef/name, value: site} # warning class-patch-failure: has no `/spec/template/spec/identityRef`
      - selector:
          apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
          kind: AWSMachineTemplate
          matchResources: {controlPlane: true}
        jsonPatches:
          - {op: add, path: /spec/template/spec/rootVolume/throughput, value: 50} # error provider-rule: each AWSMachine made from
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereClusterTemplate
metadata:
  name: standard
spec:
  template:
    spec:
      server: vcenter.example.com
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: standard
spec:
  template:
    spec:
      instanceType: m6i.large
      rootVolume: {size: 50, type: gp3}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: RKE2ControlPlaneTemplate
metadata:
  name: standard
spec:
  template:
    spec:
      rolloutStrategy: {type: RollingUpdate}
      serverConfig:
        kubeAPIServer:
          extraArgs: [cloud-provider=external] # error unknown-flag: removed in 1.33
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: harbour
spec:
  topology:
    classRef: {name: standard}
    version: v1.34.1+rke2r1
