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
      scheduler:
        extraArgs:
          - {name: config, value: /site/config.yaml}
        extraVolumes:
          - {name: site, hostPath: /etc/site, mountPath: /site}
    files:
      - path: /etc/site/config.yaml
        content: |
          apiVersion: kubescheduler.config.k8s.io/v1 # error scheduler-config: names no kubeconfig
          kind: KubeSchedulerConfiguration
          profiles:
            - plugins:
                score:
                  disabled: [{name: Anything}]
                  enabled: [{name: ImageLocalty}] # error scheduler-config: write `ImageLocality`
              pluginConfig:
                - name: NodeResourcesFit
                  args:
                    scoringStrategy: {type: Packed} # error scheduler-config: cannot be `Packed`
