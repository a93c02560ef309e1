# What the controller adds to a provider's control plane depends on its contract, so only what
# the template gives is checked. A bootstrap template's webhook may drop an empty value.
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: standard}
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AcmeClusterTemplate, name: base}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: RKE2ControlPlaneTemplate, name: base}
    machineInfrastructure:
      templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AcmeMachineTemplate, name: base}
    deletion: {nodeDrainTimeoutSeconds: 60}
  workers:
    machineDeployments:
      - class: plain
        bootstrap:
          templateRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, name: base}
        infrastructure:
          templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AcmeMachineTemplate, name: base}
  patches:
    - name: all
      definitions:
        - selector:
            apiVersion: controlplane.cluster.x-k8s.io/v1beta1
            kind: RKE2ControlPlaneTemplate
            matchResources: {controlPlane: true}
          jsonPatches:
            - {op: add, path: /spec/template/spec/serverConfig/cni, value: 5} # error wrong-type
        - selector:
            apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
            kind: KubeadmConfigTemplate
            matchResources: {machineDeploymentClass: {names: [plain]}}
          jsonPatches:
            - {op: add, path: /spec/template/spec/files, value: []} # warning invalid-value: `files` is empty
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: RKE2ControlPlaneTemplate
metadata: {name: base}
spec:
  template:
    spec:
      rolloutStrategy: {type: RollingUpdate}
      serverConfig: {cni: calico}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata: {name: base}
spec:
  template:
    spec:
      # Nothing substitutes this file, whatever the name of the copy.
      preKubeadmCommands: ["ip=$(hostname -i) && echo ${ip}"]
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: edge}
spec:
  topology:
    classRef: {name: standard}
    version: v1.33.4+rke2r1
    workers:
      machineDeployments:
        - {class: plain, name: general}
