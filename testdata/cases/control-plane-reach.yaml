apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: gates
spec:
  version: v1.34.1
  replicas: 3
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: gates}
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
          - {name: feature-gates, value: "StorageVersionAPI=true,MutatingAdmissionPolicy=true"} # error flag-combination: internal.apiserver
          - {name: runtime-config, value: api/beta=true}
          - {name: oidc-client-id, value: kubernetes}
          - {name: oidc-issuer-url, value: "https://dex.dex.svc:5556"} # warning host-dns: dex.dex.svc
          - {name: audit-webhook-config-file, value: /etc/kubernetes/pki/sink.yaml} # warning host-dns: sink.audit
          - {name: audit-log-path, value: /var/log/api/audit.log} # error unmounted-file: read-only
          - {name: tracing-config-file, value: /etc/kubernetes/pki/tracing.yaml}
        extraVolumes:
          - {name: all, hostPath: /var/log, mountPath: /var/log}
          - {name: log, hostPath: /var/log/api, mountPath: /var/log/api, readOnly: true}
    files:
      - path: /etc/kubernetes/pki/tracing.yaml # warning file-content: left empty
      - path: /etc/provisioned
      - path: /etc/kubernetes/pki/sink.yaml
        content: |
          clusters:
            - cluster:
                server: http://sink.audit.svc.cluster.local/events
      - path: /etc/containerd/config.toml # error containerd-config: beside
        content: |
          [plugins."io.containerd.cri.v1.images".registry]
            config_path = "/etc/containerd/certs.d"
            mirrors."quay.io".endpoint = ["https://mirror.example.com"]
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: appended
spec:
  version: v1.36.1
  replicas: 3
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: appended}
  kubeadmConfigSpec:
    clusterConfiguration:
      etcd:
        local:
          imageTag: 3.5.21-0 # error unknown-flag: etcd 3.5
    preKubeadmCommands:
      - |
        tee -a /run/kubeadm/kubeadm.yaml <<END
        ---
        apiVersion: kubelet.config.k8s.io/v1beta1
        kind: KubeletConfiguration
        END
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: any-version
spec:
  version: ${VERSION}
  replicas: 3
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: any-version}
  kubeadmConfigSpec:
    clusterConfiguration:
      controllerManager:
        extraArgs:
          - {name: enable-taint-manager, value: "true"} # warning unknown-flag: runs nothing before
          - {name: feature-gates, value: CSIMigration=true} # warning feature-gate: runs nothing before
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: first-only
spec:
  version: v1.34.1
  replicas: 3
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: OpenStackMachineTemplate, name: first-only}
  kubeadmConfigSpec:
    initConfiguration:
      nodeRegistration:
        criSocket: unix:///run/dockershim.sock # warning node-registration: since 1.24
        kubeletExtraArgs:
          - {name: provider-id, value: "openstack://{{ instance_id }}"} # warning provider-id: three slashes
    joinConfiguration:
      nodeRegistration:
        kubeletExtraArgs: # warning node-drift: nodes that join lack
          - {name: max-pods, value: "80"}
