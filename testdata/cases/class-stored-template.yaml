apiVersion: cluster.x-k8s.io/v1beta1
kind: ClusterClass
metadata: {name: older}
spec:
  infrastructure:
    ref: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: DockerClusterTemplate, name: older}
  controlPlane:
    ref: {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlaneTemplate, name: older}
    namingStrategy:
      template: "{{ len 3 }}" # error naming-template: stops when
  patches:
    - name: parents
      definitions:
        - selector:
            apiVersion: controlplane.cluster.x-k8s.io/v1beta1
            kind: KubeadmControlPlaneTemplate
            matchResources: {controlPlane: true}
          jsonPatches:
            - {op: add, path: /spec/template/spec/rolloutStrategy/rollingUpdate/maxSurge, value: 1}
            - {op: add, path: /spec/template/spec/machineTemplate/nodeDrainTimeout, value: 5m}
            - {op: add, path: /spec/template/spec/kubeadmConfigSpec/clusterConfiguration/dns/imageTag, value: v1.12.1}
            - {op: add, path: /spec/template/spec/kubeadmConfigSpec/users/-, value: {name: ops}} # error class-patch-failure: as it is stored
            - {op: add, path: /spec/template/spec/kubeadmConfigSpec/joinConfiguration, value: {}}
            - {op: add, path: /spec/template/spec/kubeadmConfigSpec/joinConfiguration/nodeRegistration/name, value: a} # error class-patch-failure: put that parent
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlaneTemplate
metadata: {name: older}
spec:
  template:
    spec:
      kubeadmConfigSpec:
        clusterConfiguration: {imageRepository: registry.example.com}
        users: []
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: half-moved}
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: DockerClusterTemplate, name: newer}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlaneTemplate, name: newer} # warning class-template: as v1beta1
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata: {name: newer}
spec:
  template:
    spec:
      kubeadmConfigSpec: {verbosity: 2}
