capi-version: 1.13
kubernetes-version: 1.30
fail-on: warning
exclude:
  - archive/
crds:
  - crds
var-files:
  - site.env
vars:
  COUNT: 4
rules:
  frozen-registry: off
overrides:
  - files: [clusters/lab/**, clusters/sandbox]
    rules:
      etcd-quorum: warning
  - files: [clusters/sandbox]
    rules:
      etcd-quorum: off
