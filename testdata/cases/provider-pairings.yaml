apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: guest
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KamajiControlPlane, name: guest}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtCluster, name: guest}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: KubevirtCluster
metadata: # warning provider-pairing: managed-by
  name: guest
spec: {}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: metal
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: metal}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: Metal3Cluster, name: metal}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: Metal3Cluster
metadata:
  name: metal
spec:
  controlPlaneEndpoint: {host: 192.0.2.4, port: 6443}
  noCloudProvider: true
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: metal
spec:
  version: v1.34.1
  replicas: 3
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: Metal3MachineTemplate, name: metal}
  kubeadmConfigSpec:
    initConfiguration: &settings
      nodeRegistration:
        kubeletExtraArgs:
          - {name: cloud-provider, value: external} # warning provider-pairing: stay tainted
    joinConfiguration: *settings
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: eks
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: AWSManagedControlPlane, name: eks}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSManagedCluster, name: eks}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: AWSManagedControlPlane
metadata:
  name: eks
spec:
  region: eu-north-1
  version: v1.34.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: old
spec:
  clusterName: eks
  replicas: 2
  template:
    spec:
      clusterName: eks
      version: v1.34.1
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: old}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: old}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: old
spec:
  template:
    spec:
      instanceType: m7i.large
      ami:
        eksLookupType: AmazonLinuxGPU # warning machine-image: Amazon Linux 2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: large
spec:
  clusterName: eks
  replicas: 2
  template:
    spec:
      clusterName: eks
      version: v1.34.1
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: large}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachineTemplate, name: large}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: large
spec:
  template:
    spec:
      instanceType: m7i.large
      ami: {eksLookupType: AmazonLinux2023}
      cloudInit:
        insecureSkipSecretsManager: true # warning provider-pairing: 16384
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: large
spec:
  template:
    spec:
      files:
        - path: /etc/banner-0
          content: &banner |
            ####################################################################################################
            ####################################################################################################
            ####################################################################################################
            ####################################################################################################
            ####################################################################################################
            ####################################################################################################
            ####################################################################################################
            ####################################################################################################
            ####################################################################################################
            ####################################################################################################
            ####################################################################################################
            ####################################################################################################
        - {path: /etc/banner-1, content: *banner}
        - {path: /etc/banner-2, content: *banner}
        - {path: /etc/banner-3, content: *banner}
        - {path: /etc/banner-4, content: *banner}
        - {path: /etc/banner-5, content: *banner}
        - {path: /etc/banner-6, content: *banner}
        - {path: /etc/banner-7, content: *banner}
        - {path: /etc/banner-8, content: *banner}
        - {path: /etc/banner-9, content: *banner}
        - {path: /etc/banner-10, content: *banner}
        - {path: /etc/banner-11, content: *banner}
        - {path: /etc/banner-12, content: *banner}
        - {path: /etc/banner-13, content: *banner}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: new
spec:
  template:
    spec:
      instanceType: m7i.large
      ami:
        eksLookupType: AmazonLinux2023 # warning machine-image: Secrets Manager
