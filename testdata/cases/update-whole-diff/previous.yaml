apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlaneTemplate
metadata:
  name: loses-a-block
spec:
  template:
    spec:
      rolloutBefore: {certificatesExpiryDays: 21}
      kubeadmConfigSpec:
        clusterConfiguration:
          apiServer:
            certSANs: [api.example.com]
          imageRepository: registry.example.com
        files:
          - {path: /etc/motd, content: "${GREETING}", append: false}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: new-suffix
spec:
  topology:
    classRef: {name: elsewhere}
    version: v1.33.4
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: rolls
spec:
  clusterName: north
  selector:
    matchLabels: {pool: rolls}
  template:
    metadata:
      labels: {pool: rolls}
    spec:
      clusterName: north
      version: v1.33.3
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: workers}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: workers
spec:
  template:
    spec:
      preKubeadmCommands: [echo one]
