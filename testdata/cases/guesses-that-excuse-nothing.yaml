# Each line that looks like a template, a stand-in or a cure is none.
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: quay
  annotations:
    example.com/budget: ($budget)
    example.com/note: ($12 a day)
spec: #@ sam, see the note
  replicas: 4 # error etcd-quorum
  version: v1.32.2
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: ExampleMachineTemplate, name: quay}
  kubeadmConfigSpec:
    clusterConfiguration:
      controlPlaneEndpoint: https://API_HOST:6443 # error api-endpoint: scheme
      apiServer:
        extraArgs:
          - name: audit-policy-file
            value: /opt/audit/AUDIT_KEY.yaml # error unmounted-file
    initConfiguration:
      nodeRegistration:
        kubeletExtraArgs:
          - name: node-labels
            value: role=NODE_NAME,tier=a b # error node-labels
          - name: register-with-taints
            value: gpu:NOEXECUTE # error node-taints
    diskSetup:
      filesystems: [{device: /dev/sdb, filesystem: ext4, label: etcd}]
    mounts:
      - [LABEL=etcd, /var/lib/etcd] # warning etcd-disk
    files:
      - path: /etc/motd
        content: rm -rf /var/lib/etcd/lost+found
    preKubeadmCommands:
      - echo "rm /var/lib/etcd/lost+found"
      - "true # rm /var/lib/etcd/lost+found"
      - chmod 600 /etc/kubernetes/manifests/kube-apiserver.yaml
    postKubeadmCommands:
      - rm -rf /var/lib/etcd/lost+found
      - sed -i s/a/b/ /etc/kubernetes/manifests/kube-apiserver.yaml
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: SHAREHOLDERS # error metadata
spec: {topology: {classRef: {name: quay}, version: v1.32.2}}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: EAST-VIP # error metadata
spec: {topology: {classRef: {name: quay}, version: v1.32.2}}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: EAST_VIP # warning metadata: may replace the word in capitals
spec: {topology: {classRef: {name: quay}, version: v1.32.2}}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: probe-{{ .zone }}
spec:
  preKubeadmCommands:
    - curl -w %{time_total} https://example.com
  verbosity: 1
   format: ignition # error yaml-syntax
