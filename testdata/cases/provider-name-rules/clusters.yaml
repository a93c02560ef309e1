apiVersion: infrastructure.cluster.x-k8s.io/v1
kind: AcmeCluster
metadata:
  name: a--b # error crd-rule: no double hyphen
spec:
  address: 192.0.2.1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1
kind: AcmeCluster
metadata:
  name: much-too-long-a-name # error invalid-value: keep it to 12
spec:
  address: api.example.com
---
apiVersion: infrastructure.cluster.x-k8s.io/v1 # error crd-rule: reserved
kind: AcmeCluster
metadata:
  name: default
spec:
  name: 192.0.2.1 # error invalid-value: not a host name
