- op: add
  path: /spec/version
  value: v1.34.1
