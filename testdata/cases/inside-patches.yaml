apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: case-1
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    initConfiguration:
      patches: {directory: /etc/patches}
    joinConfiguration:
      patches: {directory: /etc/patches}
    files:
      - path: /etc/patches/etcd+yaml.yaml # error kubeadm-patch: no patch type follows
        content: |
          {}
      - path: /etc/patches/etcd.yml # warning kubeadm-patch: its extension
        content: |
          {}
      - path: /etc/patches/kubelet+merge.yaml # warning kubeadm-patch: no target
        content: |
          {}
      - path: /etc/patches/etcd0+json.yaml # error kubeadm-patch: is not a list
        content: |
          spec: {}
      - path: /etc/patches/kube-scheduler.json # error kubeadm-patch: is not a map
        content: |
          []
      - path: /etc/patches/kube-apiserver+json.yaml
        content: |
          - {op: replace, path: /spec/dnsPolicy, value: Default}
          - {op: add, path: /spec/containers/0/command/-, value: --v=2}
          - op: add
            path: /spec/containers/0/args/- # error kubeadm-patch: has no `/spec/containers/0/args`
            value: --v=2
      - path: /etc/patches/kube-controller-manager.yaml
        content: |
          spec:
            containers:
              - image: mirror.example.com/manager # error kubeadm-patch: has no `name`
      - path: /etc/patches/kubeletconfiguration+json.yaml
        content: |
          - op: set # error kubeadm-patch: not a JSON patch operation
            path: /maxPods
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: case-2
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    initConfiguration:
      patches: {directory: /etc/patches}
    joinConfiguration:
      patches: {directory: /etc/patches}
    files:
      - path: /etc/patches/etcd0.yaml
        content: |
          spec:
            containers:
              - name: etcd
                env:
                  - {name: GOGC, value: "50"}
                resources:
                  limits:
                    memory: 2GB # error kubeadm-patch: not a quantity
      - path: /etc/patches/etcd1+json.yaml
        content: |
          - op: add
            path: /spec/containers/0/env/-
            value:
              name: GOMAXPROCS
              value: 2 # error kubeadm-patch: put it in quotes
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: case-3
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    initConfiguration:
      patches: {directory: /etc/patches} # warning kubeadm-patch: machines that join will not get
    files:
      - path: /etc/patches/etcd.yaml
        content: |
          metadata: {labels: {tier: gold}}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: case-4
spec:
  template:
    spec:
      joinConfiguration:
        patches: {directory: /etc/patches} # warning kubeadm-patch: the image may have the folder
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: case-5
spec:
  template:
    spec:
      files:
        - path: /etc/patches/kubeletconfiguration+merge.yaml # warning kubeadm-patch: is given no patches
          content: |
            maxPods: 200
