apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v1.34.1
proxy:
  disabled: true
apiServer:
  extraArgs:
    - name: advertise-address
      value: 192.168.56.10 # warning advertise-address: default route
---
apiVersion: kubeadm.k8s.io/v1beta4 # warning join-credentials: ignores a JoinConfiguration
kind: JoinConfiguration
---
apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
mode: none
