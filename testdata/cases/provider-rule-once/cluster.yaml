# The table has this rule too, and one mistake gives one finding.
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: TinkerbellCluster
metadata:
  name: racks
spec: # error crd-rule: keep one
  templateOverride: "version: 1"
  templateOverrideRef: {name: racks}
