apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: everywhere
spec:
  version: v1.34.1
  replicas: 3
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: everywhere}
  kubeadmConfigSpec:
    files:
      - path: /etc/kubernetes/manifests/kube-vip.yaml # warning kube-vip-kubeconfig: nodes that join
        content: |
          apiVersion: v1
          kind: Pod
          spec:
            containers:
              - name: kube-vip
                image: ghcr.io/kube-vip/kube-vip:v1.0.0
                env: [{name: cp_enable, value: "true"}, {name: vip_leaderelection, value: "true"}]
            volumes:
              - name: kubeconfig
                hostPath:
                  path: /etc/kubernetes/super-admin.conf
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: copied
spec:
  version: v1.34.1
  replicas: 3
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: copied}
  kubeadmConfigSpec:
    files:
      - path: /etc/kubernetes/manifests/kube-vip.yaml
        content: |
          apiVersion: v1
          kind: Pod
          spec:
            containers:
              - name: kube-vip
                image: ghcr.io/kube-vip/kube-vip:v1.0.0
                env: [{name: cp_enable, value: "true"}, {name: vip_leaderelection, value: "true"}]
            volumes:
              - name: kubeconfig
                hostPath:
                  path: /etc/kubernetes/super-admin.conf
    postKubeadmCommands: [cp -n /etc/kubernetes/admin.conf /etc/kubernetes/super-admin.conf]
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: release
spec:
  version: v1.36.2
  replicas: 3
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: release}
  kubeadmConfigSpec:
    files:
      - path: /etc/kubernetes/manifests/kube-vip.yaml
        content: | # warning kube-vip-kubeconfig: v1.2.3
          apiVersion: v1
          kind: Pod
          spec:
            containers:
              - name: kube-vip
                image: ghcr.io/kube-vip/kube-vip:v1.2.2
                env: [{name: cp_enable, value: "true"}, {name: vip_leaderelection, value: "true"}]
            volumes:
              - name: kubeconfig
                hostPath:
                  path: /etc/kubernetes/admin.conf
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: generated
spec:
  version: v1.31.1
  replicas: 3
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: generated}
  kubeadmConfigSpec:
    preKubeadmCommands:
      - kube-vip manifest pod --controlplane > /etc/kubernetes/manifests/vip.yaml # warning kube-vip-kubeconfig: no rights
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: none
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: none}
  kubeadmConfigSpec:
    files:
      - path: /etc/kubernetes/manifests/kube-vip.yaml # warning kube-vip-kubeconfig: mounts no kubeconfig
        content: |
          apiVersion: v1
          kind: Pod
          spec:
            containers:
              - name: kube-vip
                image: ghcr.io/kube-vip/kube-vip:v1.0.0
                env:
                  - {name: cp_enable, value: "true"}
                  - {name: vip_leaderelection, value: "true"}
