apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
bootstrapTokens:
  - token: sample.0123456789sample
    ttl: 24h
    usages: [signing, authentication]
localAPIEndpoint:
  advertiseAddress: 192.0.2.11
  bindPort: 6443
nodeRegistration:
  name: Edge-01
  criSocket: unix:///run/containerd/containerd.sock
skipPhases: [addon/coredns]
---
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v1.34.1
controlPlaneEndpoint: api.example.com:6443
networking:
  podSubnet: 10.244.0.0/25,fd00:10::/56
  serviceSubnet: 10.100.0.0/16,fd00:20::/108
controllerManager:
  extraArgs:
    - name: node-cidr-mask-size-ipv4
      value: "27"
apiServer:
  extraArgs:
    - name: tls-cipher-suites
      value: TLS_AES_128_GCM_SHA256
    - name: tls-cipher-suites
      value: TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256,TLS_AES_256_GCM_SHA384
---
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
clusterDNS: [10.100.0.10]
imageGCHighThresholdPercent: 70
imageGCLowThresholdPercent: 60
shutdownGracePeriod: 60s
shutdownGracePeriodCriticalPods: 20s
---
apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
mode: nftables
