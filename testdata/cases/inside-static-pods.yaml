apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: case-1
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      controlPlaneEndpoint: 10.0.0.10:6443
    files:
      - path: /etc/kubernetes/manifests/kube-vip.yaml
        content: |
          apiVersion: v1
          kind: Pod
          metadata: {name: helper}
          spec:
            serviceAccountName: kube-vip # error static-pod: nothing answers
            containers:
              - name: kube-vip
                env:
                  - {name: cp_enable, value: "true"}
                  - {name: address, value: 10.0.0.11} # warning kube-vip-address: announces 10.0.0.11
      - path: /etc/kubernetes/manifests/proxy.yaml.bak
        content: |
          apiVersion: v1
          kind: Pod
          metadata: {name: helper}
          spec:
            containers:
              - name: proxy
                unknownField: passes
                volumeMounts:
                  - {name: config, mountPath: /config} # warning static-pod: has no volume `config`
      - path: /etc/kubernetes/manifests/.notes
        content: |
          [not a pod
