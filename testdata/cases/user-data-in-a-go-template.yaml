apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: "{{ .Name }}"
spec:
  template:
    spec:
      preKubeadmCommands: ["echo {{ .Name }}"]
