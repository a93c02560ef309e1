apiVersion: kubeadm.k8s.io/v1beta4
kind: JoinConfiguration
discovery:
  bootstrapToken: # error join-credentials: has no `token`; error join-credentials: no way to verify
    apiServerEndpoint: api.example.com:6443
---
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration # warning ignored-setting: from the cluster
maxPods: 50
