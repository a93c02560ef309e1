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
          - {name: admission-control-config-file, value: /site/config.yaml}
          - name: enable-admission-plugins
            value: EventRateLimit,ImagePolicyWebhook # error admission-config: `ImagePolicyWebhook` is enabled and has no configuration
        extraVolumes:
          - {name: site, hostPath: /etc/site, mountPath: /site}
    files:
      - path: /etc/site/config.yaml
        content: |
          apiVersion: apiserver.config.k8s.io/v1
          kind: AdmissionConfiguration
          plugins:
            - name: PodSecurty # warning admission-config: write `PodSecurity`
            - name: PodSecurity
              path: pods.yaml
            - name: EventRateLimit
              path: /etc/limits.yaml # error admission-config: does not mount
            - name: ResourceQuota
              configuration: {anything: goes}
      - path: /etc/site/pods.yaml
        content: |
          apiVersion: pod-security.admission.config.k8s.io/v1
          kind: PodSecurityConfiguration
          defaults:
            audit: ""
            enforce-version: "1.30" # error admission-config: cannot be `1.30`
