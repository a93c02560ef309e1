# `verbose` shows warnings, which pass. With `--quiet`, a clean commit still prints nothing.
- id: capilint
  name: capilint
  description: Lint Cluster API and kubeadm manifests, building capilint from source
  entry: capilint --quiet
  language: rust
  types_or: [yaml, json]
  require_serial: true
  verbose: true
- id: capilint-system
  name: capilint
  description: Lint Cluster API and kubeadm manifests with the capilint on PATH
  entry: capilint --quiet
  language: system
  types_or: [yaml, json]
  require_serial: true
  verbose: true
