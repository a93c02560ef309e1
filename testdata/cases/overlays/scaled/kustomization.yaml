resources:
  - ../base
components:
  - ../version
configurations:
  - fields.yaml
replicas:
  - name: edge
    count: 8 # error etcd-quorum
