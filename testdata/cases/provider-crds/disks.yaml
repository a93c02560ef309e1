apiVersion: infrastructure.cluster.x-k8s.io/v1
kind: Disk
metadata:
  name: large
spec: # error crd-rule: fast disks are small
  sizeGiB: 500
---
apiVersion: infrastructure.cluster.x-k8s.io/v1
kind: Disk
metadata:
  name: unknown
spec:
  sizeGiB: ${SIZE}
  tags: {any: thing}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1
kind: Disk
metadata:
  name: typo
spec:
  sizeGib: 5 # error unknown-field: `sizeGiB`
