apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: node
spec:
  files:
    - path: /etc/hostname
      encoding: gzip+base64
      content: H4sIAAAAAAACA6uuVsjJT07Mic/ILy7JS8xNVaitBQCysKdmFAAAAA== # warning cloud-init
