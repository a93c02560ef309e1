apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereMachineTemplate
metadata:
  name: capitals
spec:
  template:
    spec:
      template: ubuntu
      network: {devices: [{networkName: nodes, dhcp4: true}]}
      naming:
        template: "VM-{{ .machine.name }}" # error provider-rule: gives no valid name
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereMachineTemplate
metadata:
  name: function
spec:
  template:
    spec:
      template: ubuntu
      network: {devices: [{networkName: nodes, dhcp4: true}]}
      namingStrategy:
        template: "{{ lower .machine.name }}" # error provider-rule: does not parse
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereMachineTemplate
metadata:
  name: short
spec:
  template:
    spec:
      template: ubuntu
      network: {devices: [{networkName: nodes, dhcp4: true}]}
      namingStrategy:
        template: '{{ trimSuffix "-" (trunc 14 .machine.name) }}-{{ trunc -5 .machine.name }}'
---
apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata:
  name: rack-1
  labels: {role: crane}
spec:
  online: true
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: Metal3MachineTemplate
metadata:
  name: cranes
spec:
  template:
    spec:
      customDeploy: {method: install}
      hostSelector:
        matchLabels: {role: crane}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: Metal3MachineTemplate
metadata:
  name: tugs
spec:
  template:
    spec:
      customDeploy: {method: install}
      hostSelector:
        matchLabels: {role: tug} # warning provider-rule: no BareMetalHost
