replicas: 4 # error etcd-quorum
versoin: v1.33.0 # warning helm-unread-value: did you mean `version`
common: &path /etc/motd
args:
  request-timeout: "{{ mul 3 30 }}" # error flag-value
  no-such-flag: x # error unknown-flag
files:
  - path: *path
    content: hello
    permission: "0644" # error unknown-field
