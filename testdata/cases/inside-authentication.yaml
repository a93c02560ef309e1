apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: case-1
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
          - {name: authentication-config, value: /site/config.yaml}
          - {name: anonymous-auth, value: "true"}
        extraVolumes:
          - {name: site, hostPath: /etc/site, mountPath: /site}
    files:
      - path: /etc/site/config.yaml
        content: |
          apiVersion: apiserver.config.k8s.io/v1
          kind: AuthenticationConfiguration
          anonymous: # error authentication-config: both here and by the `anonymous-auth` flag
            enabled: true
          jwt:
            - issuer:
                url: https://login.example.com
                discoveryURL: https://login.example.com/?tenant=a # error authentication-config: has a query
                audiences: [web, cli] # error authentication-config: no policy
                certificateAuthority: /etc/ssl/ca.pem # error authentication-config: holds no certificate
              claimMappings:
                username:
                  expression: claims.email # error authentication-config: email_verified
                groups: # error authentication-config: without `prefix`
                  claim: groups
                extra:
                  - key: tenant # error authentication-config: no key for extra
                    valueExpression: claims.tenant + # error authentication-config: is not CEL
            - issuer:
                url: https://login.example.com # error authentication-config: two authenticators
                audiences: [web]
              claimMappings:
                username: {claim: sub, prefix: ""}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: case-2
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
          - {name: authentication-config, value: /site/config.yaml}
        extraVolumes:
          - {name: site, hostPath: /etc/site, mountPath: /site}
    files:
      - path: /etc/site/config.yaml
        content: |
          apiVersion: apiserver.config.k8s.io/v1
          kind: AuthenticationConfiguration
          anonymous:
            conditions: # error authentication-config: is not enabled
              - path: /livez
