apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: THE_CLUSTER
spec:
  replicas: ${{ parameters.size }}
  version: #{release}#
  machineTemplate:
    spec:
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: ExampleMachineTemplate
        name: [[ .Machines ]]
  kubeadmConfigSpec:
    clusterConfiguration:
      controlPlaneEndpoint: LB_VIP:LB_PORT
    initConfiguration:
      nodeRegistration:
        name: FIRST_NODE
        kubeletExtraArgs:
          - {name: max-pods, value: HOWMANY}
    diskSetup:
      filesystems: [{device: /dev/sdb, filesystem: ext4, label: etcd}]
    mounts:
      - [LABEL=etcd, /var/lib/etcd]
    files:
      - path: /opt/prepare
        content: |
          find /var/lib/etcd -mindepth 1 -delete
          sed -i "s/HOWMANY/$(nproc)0/" /run/kubeadm/kubeadm.yaml
${QUIET}      - path: /etc/issue
${QUIET}        content: hello
    preKubeadmCommands:
      - sh /opt/prepare
