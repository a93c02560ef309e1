apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: wrapped
spec:
  template:
    spec:
      settings: # error unknown-field: up one level
        preKubeadmCommands: [date]
        ntp: {enabled: true}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereMachineTemplate
metadata:
  name: fixed
spec:
  template:
    spec:
      template: node
      network:
        devices:
          - networkName: nodes
            ipAddrs: [192.0.2.9/24] # error provider-rule: addressesFromPools
