apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v1.37.0
featureGates:
  NodeLocalCRISocket: true # error feature-gate: removed in 1.37
controllerManager:
  extraArgs:
    - {name: concurrent-disruption-syncs, value: "2"}
    - {name: concurrent-service-syncs, value: "2"} # error unknown-flag: removed in 1.37
etcd:
  local:
    extraArgs:
      - {name: experimental-compaction-batch-limit, value: "500"} # error unknown-flag: etcd 3.7
---
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
defaultPodSysctls:
  net.ipv4.tcp_syncookies: "1"
---
apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
featureGates:
  SidecarContainers: true # error feature-gate: Services do not work
