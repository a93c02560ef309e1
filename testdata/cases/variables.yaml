apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: edge
spec:
  version: ${VERSION:=${MINOR}.0}
  replicas: 4 # error etcd-quorum
  machineTemplate:
    spec:
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: DockerMachineTemplate
        name: edge
  kubeadmConfigSpec:
    files: ${FILES}
    users:
      - name: ${ USER }
        sshAuthorizedKeys: [${KEYS}]
      - name: other
        sshAuthorizedKeys:
          - ${KEY:=""} # warning invalid-value: its default applies
    verbosity: "${LEVEL}" # warning wrong-type: remove the quotes
    preKubeadmCommand: # error unknown-field
      - echo ${a[@]} $${HOME} $(date)
    joinConfiguration:
      nodeRegistration:
        name: $(hostname)
        kubeletExtraArgs:
          - name: node-labels
            value: ${LABELS},node-role.kubernetes.io/infra=${ROLE} # error node-labels
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: ${NAME}-b
spec:
  version: v1.34.1
  replicas: ${COUNT:=4}
  machineTemplate:
    spec:
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: DockerMachineTemplate
        name: edge
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: c
spec:
  version: v1.34.1
  replicas: PORT_HOLDER
  machineTemplate:
    spec:
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: DockerMachineTemplate
        name: edge
