apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v1.34.1
apiServer:
  extraArgs:
    - name: cloud-provider # error unknown-flag: removed in 1.33
      value: external
    - name: leader-elect # error unknown-flag: kube-controller-manager, which has it
      value: "true"
    - name: audit-log-maxag # error unknown-flag: write `audit-log-maxage`
      value: "1"
    - name: --profiling # error unknown-flag: write `profiling`
      value: "false"
    - name: audit_log_maxsize
      value: "0x10"
    - name: service-node-port-range
      value: 32000-31000 # error flag-value
    - name: feature-gates
      value: kube:ImageVolume=true,${MORE}
    - name: token-auth-file
      value: /etc/kubernetes/pki-extra/ca.crt # error unmounted-file
etcd:
  local:
    imageTag: 3.5.21-0
    extraArgs:
      - name: enable-v2
        value: "false"
featureGates:
  ImageVolume: true # error feature-gate: a component's gate
