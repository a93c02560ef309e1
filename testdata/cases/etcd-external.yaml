apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: both
spec:
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
  version: v1.34.1
  kubeadmConfigSpec:
    clusterConfiguration:
      etcd:
        local:
          dataDir: /var/lib/etcd
        external: # error external-etcd: both `local` and `external`
          endpoints: [https://a.example.com:2379, https://b.example.com:2379] # warning etcd-quorum: if these are all its members
          caFile: /etc/kubernetes/pki/ca.crt # error external-etcd: over the cluster's own `ca.crt`
          certFile: /etc/etcd/client.pem
          keyFile: /etc/etcd/client.pem # error external-etcd: are one file
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: written
spec:
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
  version: v1.34.1
  kubeadmConfigSpec:
    files:
      - path: /etc/etcd/ca.crt
        contentFrom: {secret: {name: etcd, key: ca}}
      - path: /srv/etcd/client.crt
        contentFrom: {secret: {name: etcd, key: crt}}
    clusterConfiguration:
      etcd:
        external:
          endpoints:
            - http://a.example.com:2379 # error external-etcd: plain http
            - b.example.com # error external-etcd: not a URL
            - https://c.example.com:2380 # warning etcd-peer-port: the port for etcd's peers
          caFile: /etc/etcd/ca.crt # warning external-etcd: `files` writes it too
          certFile: /etc/etcd/client.crt # warning external-etcd: at another path
          keyFile: client.key # error external-etcd: not an absolute path
---
apiVersion: controlplane.cluster.x-k8s.io/v1alpha3 # error api-version
kind: KubeadmControlPlane
metadata:
  name: old
spec:
  version: v1.15.3
  infrastructureTemplate: {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha3, kind: DockerMachineTemplate, name: old}
  kubeadmConfigSpec:
    clusterConfiguration:
      etcd:
        endpoints: [https://a.example.com:2379] # error external-etcd: directly under `etcd`
        external:
          endpoints: [https://a.example.com:2379]
          caFile: /etc/etcd/authority.crt # warning external-etcd: before 1.16
          certFile: /etc/kubernetes/pki/apiserver-etcd-client.crt
          keyFile: /etc/kubernetes/pki/apiserver-etcd-client.key
