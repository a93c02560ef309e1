apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata:
  name: replaced
spec:
  clusterName: edge
  nodeDrainTimeout: 5m
  bootstrap: {dataSecretName: data}
  infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AcmeMachine, name: one}
