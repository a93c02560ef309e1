apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: go
spec:
  template:
    spec:
      preKubeadmCommands:
        - docker inspect --format '{{.State}}' agent # warning cloud-init: Go template
      postKubeadmCommands:
        - 'echo $${#disks[@]}' # warning cloud-init: never ends
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: raw
spec:
  template:
    spec:
      preKubeadmCommands:
        - docker inspect --format '{% raw %}{{.State}}{% endraw %}' agent
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: filled-by-the-provider
spec:
  template:
    spec:
      preKubeadmCommands:
        - ip address add {{ .controlPlaneEndpoint }} dev lo
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: RKE2ConfigTemplate
metadata:
  name: raw
spec:
  template:
    spec:
      agentConfig:
        additionalUserData:
          config: |
            packageUpdate: true # warning cloud-init: package_update
            runcmd: [date] # warning cloud-init: preRKE2Commands
            ssh_pwauth: false
            ownModule: {}
