apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: ${CLUSTER_NAME}-workers
spec:
  template:
    spec:
      preKubeadmCommands:
        - RELEASE=${RELEASE}
        - minor=$(echo ${RELEASE} | cut -d . -f 2)
        - echo $${minor} $minor
        - install-node ${minor} # warning script-variable: write `$${minor}`
