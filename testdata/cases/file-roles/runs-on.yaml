apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata: {name: lost}
spec: {verbosity: 1}
apiVersion: v1 # warning dropped-text: replaces the KubeadmConfig
kind: ConfigMap
metadata: {name: kept}
