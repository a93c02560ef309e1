# Something replaces each of these before kubeadm reads the file.
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: _Release_
controlPlaneEndpoint: HOST:6443
imageRepository: <your-registry>
networking:
  podSubnet: POD_CIDR
  serviceSubnet: "{SERVICES}"
  dnsDomain: "%DOMAIN%"
apiServer:
  certSANs: [api._Zone_, $EXTRA_NAME, "bad name"] # error certificate-names
---
apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
localAPIEndpoint:
  advertiseAddress: MASTER1_IP
  bindPort: PLACEHOLDER_PORT
nodeRegistration:
  name: __NODE__
  imagePullPolicy: ALWAYS # error kubeadm-option
  kubeletExtraArgs:
    - {name: node-ip, value: "[[ .Address ]]"}
