# args: --kubernetes-version 1.34
apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
localAPIEndpoint:
  advertiseAddress: 127.0.0.1 # warning api-endpoint: global address
nodeRegistration:
  kubeletExtraArgs:
    - name: fail-swap-on # error flag-value: cannot be empty
    - name: cloud-provider
      value: hetzner # error in-tree-cloud-provider
---
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration # warning kubeadm-documents: it ignores the document
parallelism: 4
