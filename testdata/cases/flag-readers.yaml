apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: readers
spec:
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
  version: v1.34.1
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
          - name: authorization-mode
            value: >
              Node,RBAC
          - {name: emulated-version, value: "1.32"}
          - {name: feature-gates, value: SidecarContainers=false}
          - name: enable-admission-plugins
            value: NodeRestriction, # error admission-plugin: an empty item
      scheduler:
        extraArgs:
          - name: tls-cipher-suites
            value: TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256, # error flag-value: an empty item
    joinConfiguration:
      nodeRegistration:
        kubeletExtraArgs:
          - {name: register-with-taints, value: 'dedicated="":NoSchedule'}
          - {name: node-labels, value: 'tier="web"'}
          - {name: max-pods, value: "'200'"}
