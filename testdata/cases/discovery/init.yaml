apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
certificateKey: abc # error join-credentials: 64 hexadecimal digits
bootstrapTokens:
  - token: short # error bootstrap-token: not a bootstrap token
    groups: [system:masters] # error join-credentials: cannot be put in this group
    expires: "2040-01-01T00:00:00Z" # error join-credentials: cannot have an expiry time
  - usages: [signing] # error join-credentials: need the `authentication` usage
  - usages: [authentication, singing] # error join-credentials: this item cannot be `singing`
