apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v1.34.1
---
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
cgroupDriver: system # error kubelet-config: cannot be `system`
imageGCLowThresholdPercent: 90 # error kubelet-config: from 85% down to 90%
shutdownGracePeriod: 10s
shutdownGracePeriodCriticalPods: 20s # error kubelet-config: more time than the whole shutdown
enforceNodeAllocatable:
  - pods
  - system-reserved # error kubelet-config: set `systemReservedCgroup`
featureGates:
  NoSuchGate: true # error feature-gate: has no feature gate
---
apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
mode: userspace # error kube-proxy-config: cannot be `userspace`
clusterCIDR: 10.244.0.0 # error kube-proxy-config: not one address range
