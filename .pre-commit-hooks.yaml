# `verbose` shows warnings, which pass. With `--quiet`, a clean commit still prints nothing.
# pre-commit passes no deleted file, so the hook always runs and `--hook` asks Git for those.
- id: capilint
  name: capilint
  description: Lint Cluster API and kubeadm manifests, building capilint from source
  entry: capilint --quiet --hook
  language: rust
  files: (?i)(\.(ya?ml|json|tpl|tgz|j2|jinja2?|tftpl|tf|sh|bash|ini)|(^|/)(hosts|inventory|(group|host)_vars/.*))$
  always_run: true
  require_serial: true
  verbose: true
- id: capilint-system
  name: capilint
  description: Lint Cluster API and kubeadm manifests with the capilint on PATH
  entry: capilint --quiet --hook
  language: system
  files: (?i)(\.(ya?ml|json|tpl|tgz|j2|jinja2?|tftpl|tf|sh|bash|ini)|(^|/)(hosts|inventory|(group|host)_vars/.*))$
  always_run: true
  require_serial: true
  verbose: true
