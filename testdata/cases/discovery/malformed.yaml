apiVersion: kubeadm.k8s.io/v1beta4
kind: JoinConfiguration
caCertPath: /etc/kubernetes/pki/ca.pem # error kubeadm-path: does not end in `.crt`
discovery: # error join-credentials: exactly one of
  bootstrapToken:
    token: short # error join-credentials: not a bootstrap token
    apiServerEndpoint: api.example.com # error join-credentials: not a host and a port
    caCertHashes: [abc] # error join-credentials: not a CA certificate hash
  file:
    kubeConfigPath: http://example.com/cluster # error join-credentials: cannot fetch
