# Only a pre-release of this provider is known, and a later one may not require the field.
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KairosConfigTemplate
metadata: {name: workers}
spec:
  template:
    spec: # warning required-field
      role: worker
