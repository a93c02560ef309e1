# args: --var COUNT=2 --var PODS=110 --var V=v1.34.1
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: edge
spec:
  version: ${V%.*}.0
  replicas: ${COUNT} # error etcd-quorum
  machineTemplate:
    spec:
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: DockerMachineTemplate
        name: edge
  kubeadmConfigSpec:
    joinConfiguration:
      nodeRegistration:
        kubeletExtraArgs:
          - name: max-pods
            value: ${PODS} # error wrong-type
          - name: v
            value: ${UNSET}
