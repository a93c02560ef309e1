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
          - {name: encryption-provider-config, value: /site/config.yaml}
        extraVolumes:
          - {name: site, hostPath: /etc/site, mountPath: /site}
    files:
      - path: /etc/site/config.yaml
        content: |
          apiVersion: apiserver.config.k8s.io/v1
          kind: EncryptionConfiguration
          resources:
            - resources:
                - Secrets # error encryption-config: no resource that can be encrypted
                - "*.apps"
                - deployments.apps # error encryption-config: overlaps
              providers:
                - aescbc:
                    keys:
                      - {name: short, secret: c2hvcnQ=} # error encryption-config: has 5 bytes
                      - {name: plain, secret: not base64} # error encryption-config: is not base64
                      - {name: number, secret: 12345678} # error encryption-config: put it in quotes
                      - {name: later, secret: $DATA_KEY}
                      - name: twice
                        name: again # error encryption-config: written twice
                        secret: ${KEY}
                        rotate: true # error encryption-config: no field `rotate`
                - {} # error encryption-config: names no provider
                - identity: {} # error encryption-config: several providers
                  kms: {name: vault, endpoint: "unix:///kms.sock"}
                - kms: # error encryption-config: is KMS v1
                    name: old
                    endpoint: tcp://kms:8080 # error encryption-config: not a Unix socket
                - kms:
                    apiVersion: v2
                    name: new
                    endpoint: unix:///kms.sock
                    cachesize: 100 # error encryption-config: has no `cachesize`
