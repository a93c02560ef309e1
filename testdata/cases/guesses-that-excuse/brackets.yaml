apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata: {name: brackets}
spec:
  users:
  [[ range .Users ]]
    - name: [[ .Name ]]
  [[ end ]]
