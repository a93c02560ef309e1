resources: [../base]
configMapGenerator:
  - name: site
    behavior: merge
    literals:
      - version=v1.34.1
      - count=2 # error etcd-quorum
