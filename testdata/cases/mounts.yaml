apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: mounts
spec:
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: nodes}
  version: v1.34.1
  kubeadmConfigSpec:
    files:
      - path: /srv/tokens/tokens.csv
        contentFrom: {secret: {name: tokens, key: csv}}
    clusterConfiguration:
      apiServer:
        extraArgs:
          - name: token-auth-file
            value: /srv/tokens/tokens.csv # error unmounted-file: not by its `hostPath`
          - name: audit-log-path
            value: /var/log/audit.log # warning unmounted-file: the log is lost
        extraVolumes:
          - name: tokens
            hostPath: /srv/tokens
            mountPath: /tokens
            pathType: File # error unmounted-file: makes `/srv/tokens` a folder
          - name: other
            hostPath: /srv/other
            mountPath: /other
            pathType: Folder # error unmounted-file: not a path type
