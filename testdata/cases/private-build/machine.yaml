apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata: {name: quay}
spec:
  template:
    spec:
      instanceType: t3.large
      coolingZone: north
      sshKeyNmae: quay # error unknown-field
