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
    joinConfiguration:
      nodeRegistration:
        kubeletExtraArgs:
          - {name: eviction-hard, value: "memory.available=1Gi,disk.available<1Gi,nodefs.available<0"} # error kubelet-config: has no `<`; error kubelet-config: `disk.available` is nothing; error kubelet-config: cannot be `0`
          - {name: eviction-soft, value: "memory.available<2Gi,nodefs.available<5%"} # error kubelet-config: `nodefs.available` has no grace period
          - {name: eviction-soft-grace-period, value: "memory.available=1m"}
          - {name: kube-reserved, value: "cpu=${CPU},memory=500MB"} # error kubelet-config: cannot be `500MB`
          - {name: enforce-node-allocatable, value: "pods,none"} # error kubelet-config: cannot be enforced
          - {name: reserved-cpus, value: "0"} # error kubelet-config: beside `kube-reserved-cgroup`
          - {name: kube-reserved-cgroup, value: "/kube"}
          - {name: image-gc-high-threshold, value: "70"} # error kubelet-config: from 70% down to 80%
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: case-2
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            - {name: cpu-manager-policy, value: static} # warning kubelet-config: which is not among the inputs
            - {name: eviction-soft, value: "memory.available<1Gi"} # warning kubelet-config: no grace period
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: case-3
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            - {name: config-dir, value: "/etc/kubelet.d"}
            - {name: image-gc-low-threshold, value: "50"}
        patches:
          directory: /etc/patches
      files:
        - path: /etc/patches/kubeletconfiguration.yaml
          content: |
            imageGCHighThresholdPercent: 60
            serializeImagePulls: true
            maxPod: 200 # warning kubelet-config: write `maxPods`
        - path: /etc/kubelet.d/10-pulls.conf
          content: |
            apiVersion: kubelet.config.k8s.io/v1beta1
            kind: KubeletConfiguration
            maxParallelImagePulls: 5 # error kubelet-config: both in parallel and one at a time
            systemReserved:
              cpu: 1 # error kubelet-config: put it in quotes
        - path: /etc/kubelet.d/notes.txt
          content: |
            maxPods: many
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: case-4
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            - {name: config, value: "/etc/kubelet.yaml"}
      files:
        - path: /etc/kubelet.yaml
          content: |
            apiVersion: kubelet.config.k8s.io/v1beta1
            kind: KubeletConfiguration
            imageGCLowThresholdPercent: 70 # error kubelet-config: from 60% down to 70%
            imageGCHighThresholdPercent: 60
