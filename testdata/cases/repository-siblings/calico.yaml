apiVersion: v1
kind: ConfigMap
metadata: {name: calico, namespace: shop}
data:
  all.yaml: |
    containers:
      - image: quay.io/calico/node:v3.30.0
