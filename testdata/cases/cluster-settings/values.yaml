apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: "1.34" # error version-format: neither a whole version nor a release label
controlPlaneEndpoint: https://api.example.com # error api-endpoint: has a scheme
certificatesDir: pki # error kubeadm-path: not an absolute path
imageRepository: https://mirror.example.com # error image-repository: valid image name
encryptionAlgorithm: RSA-1024 # error kubeadm-option: cannot be `RSA-1024`
dns:
  imageRepository: k8s.gcr.io # warning frozen-registry: is frozen
apiServer:
  certSANs:
    - api.example.com:6443 # error certificate-names: neither an IP address nor a DNS name
---
apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
localAPIEndpoint:
  advertiseAddress: node.example.com # error api-endpoint: not an IP address
  bindPort: 70000 # error api-endpoint: not a port
