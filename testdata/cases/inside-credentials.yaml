apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: case-1
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            - {name: image-credential-provider-config, value: /etc/providers.yaml} # error flag-combination: no folder holds
      files:
        - path: /etc/providers.yaml
          content: |
            apiVersion: kubelet.config.k8s.io/v1
            kind: CredentialProviderConfig
            providers:
              - name: /opt/bin/login # error credential-provider: not a plain file name
                apiVersion: credentialprovider.kubelet.k8s.io/v1
                matchImages: [registry.example.com]
                defaultCacheDuration: 0s
