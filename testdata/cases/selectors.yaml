apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: expressions
spec:
  clusterName: harbour
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: quay # error selector: another cluster
    matchExpressions:
      - key: two words # error selector: not a valid label key
        operator: In
        values: [-tail] # error selector: not a valid label value
      - key: tier
        operator: NotIn # error selector: has no values
      - key: tier
        operator: Exists
        values: [gold] # error selector: takes no values
      - key: tier
        operator: Exist # error selector: not a selector operator
---
apiVersion: addons.cluster.x-k8s.io/v1beta1
kind: ClusterResourceSet
metadata:
  name: nobody
spec:
  clusterSelector: {} # error selector: this selector is empty
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: cranes
spec:
  clusterName: harbour
  replicas: 2
  selector:
    matchLabels:
      tier: gold # error selector: do not meet this part
      cluster.x-k8s.io/deployment-name: tugs # error selector-ownership: write `cranes`
  template:
    metadata:
      labels:
        tier: silver
        cluster.x-k8s.io/deployment-name: tugs
    spec:
      clusterName: harbour
      bootstrap:
        dataSecretName: cranes
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AcmeMachineTemplate
        name: cranes
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: cranes
spec:
  clusterName: harbour
  selector:
    matchLabels:
      tier: silver
  remediation:
    triggerIf:
      unhealthyLessThanOrEqualTo: 40% # warning health-threshold: 40% of 2 machines
