apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: node
spec:
  joinConfiguration:
    nodeRegistration:
      kubeletExtraArgs:
        - name: provider-id
          value: metal://{{ `{{ v1.instance_id }}` }}
