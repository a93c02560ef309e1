apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: hazards
spec:
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
  version: v1.34.1
  kubeadmConfigSpec:
    mounts:
      - [LABEL=etcd, /var/lib/etcd, ext4] # warning etcd-disk: lost+found
    files:
      - path: /etc/kubernetes/manifests/kube-vip.yaml # warning kube-vip-kubeconfig: admin.conf has no rights
        content: |
          apiVersion: v1
          kind: Pod
          metadata: {name: kube-vip}
          spec:
            containers:
              - {name: kube-vip, image: ghcr.io/kube-vip/kube-vip:v0.8.0}
            volumes:
              - name: kubeconfig
                hostPath:
                  path: /etc/kubernetes/admin.conf
    clusterConfiguration:
      apiServer:
        extraArgs:
          - name: anonymous-auth
            value: "false" # warning anonymous-auth: probes and token discovery
