apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v1.34.1
apiServer:
  extraArgs:
    - name: authorization-mode
      value: Node,RABC # error flag-value: does not take `RABC`
    - name: enable-admission-plugins
      value: NodeRestriction,PodSecurityPolicy # error admission-plugin: has no admission plugin
    - name: disable-admission-plugins
      value: NodeRestriction # error admission-plugin: both enabled and disabled
    - name: event-ttl
      value: 1d # error flag-value: days are not a unit
    - {name: profiling, value: "true"}
    - {name: profiling, value: "false"} # warning duplicate-arg: keeps only one value
    - {name: "", value: "1"} # error unknown-flag: has no name
scheduler:
  extraArgs:
    - name: feature-gates
      value: ImageVolume # error feature-gate: has no value
    - name: feature-gates
      value: ImageVolume=yes # error feature-gate: cannot be `yes`
    - name: feature-gates
      value: SidecarContainers=false # error feature-gate: locked to true
    - name: feature-gates
      value: RootlessControlPlane=true # error feature-gate: one of kubeadm's own gates
etcd:
  local:
    imageTag: 3.5.6-0
    extraArgs:
      - name: tls-min-version # error unknown-flag: it arrives in 3.5.8
        value: TLS1.2
---
apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
nodeRegistration:
  kubeletExtraArgs:
    - name: node-labels
      value: tier=web, zone=a # error flag-value: stray word
