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
          - {name: authorization-config, value: /site/config.yaml}
        extraVolumes:
          - {name: site, hostPath: /etc/site, mountPath: /site}
    files:
      - path: /etc/site/config.yaml
        content: |
          apiVersion: apiserver.config.k8s.io/v1
          kind: AuthorizationConfiguration
          authorizers:
            - {type: RBAC, name: rbac}
            - {type: RBAC, name: again} # error authorization-config: a second `RBAC`
            - {type: Webhook, name: empty} # error authorization-config: do not come together
            - type: Webhook
              name: policy
              webhook:
                timeout: 1m # error authorization-config: out of range
                failurePolicy: Deny
                subjectAccessReviewVersion: v1
                matchConditions: # error authorization-config: no review version
                  - expression: has(request.resourceAttributes)
                connectionInfo:
                  type: KubeConfigFile
                  kubeConfigFile: hook.conf # error authorization-config: no absolute path
