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
          - {name: audit-policy-file, value: /site/config.yaml}
        extraVolumes:
          - {name: site, hostPath: /etc/site, mountPath: /site}
    files:
      - path: /etc/site/config.yaml
        content: |
          apiVersion: audit.k8s.io/v1
          kind: Policy
          rules:
            - level: None
              users: [${MONITOR}, "{{ local_hostname }}"]
              verbs: get # error audit-policy: must be a list
              user: [probe] # warning audit-policy: the setting is lost
            - level: Everything # error audit-policy: cannot be `Everything`
              nonResourceURLs: # error audit-policy: has both
                - healthz # error audit-policy: not a URL pattern
              resources:
                - group: apps/v1 # error audit-policy: not an API group
                  resourceNames: [web] # error audit-policy: is set without `resources`
            - level: None
              level: Metadata # warning audit-policy: the first is lost
            - omitStages: [Panic] # error audit-policy: `level` is missing
            # capilint: ignore[audit-policy] the image patches it
            - level: Quiet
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
          - {name: audit-policy-file, value: /site/config.yaml}
        extraVolumes:
          - {name: site, hostPath: /etc/site, mountPath: /site}
    files:
      - path: /etc/site/config.yaml
        content: |
          apiVersion: audit.k8s.io/v1
          kind: Policy
          rules:
            - level: None
             users: [probe] # error audit-policy: not YAML
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: case-3
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
          - {name: audit-policy-file, value: /site/config.yaml}
        extraVolumes:
          - {name: site, hostPath: /etc/site, mountPath: /site}
    files:
      - path: /etc/site/config.yaml
        content: |
          kind: Policy # error audit-policy: has no `apiVersion`
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: case-4
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
          - {name: audit-policy-file, value: /site/config.yaml}
        extraVolumes:
          - {name: site, hostPath: /etc/site, mountPath: /site}
    files:
      - path: /etc/site/config.yaml
        content: |
          apiVersion: audit.k8s.io/v1
          kind: AuditPolicy # error audit-policy: must be of kind `Policy`
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: case-5
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
          - {name: audit-policy-file, value: /site/config.yaml}
        extraVolumes:
          - {name: site, hostPath: /etc/site, mountPath: /site}
    files:
      - path: /etc/site/config.yaml
        content: |
          apiVersion: audit.k8s.io/v1beta1 # error audit-policy: removed in 1.24
          kind: Policy
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: case-6
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
          - {name: audit-policy-file, value: /site/config.yaml}
        extraVolumes:
          - {name: site, hostPath: /etc/site, mountPath: /site}
    files:
      - path: /etc/site/config.yaml
        content: |
          apiVersion: audit/v1 # error audit-policy: there is no Policy in
          kind: Policy
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: case-7
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
          - {name: audit-policy-file, value: /site/config.yaml}
        extraVolumes:
          - {name: site, hostPath: /etc/site, mountPath: /site}
    files:
      - path: /etc/site/config.yaml
        content: | # error audit-policy: holds a list
          - level: None
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: case-8
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
          - {name: audit-policy-file, value: /site/config.yaml}
        extraVolumes:
          - {name: site, hostPath: /etc/site, mountPath: /site}
    files:
      - path: /etc/site/config.yaml
        content: | # error audit-policy: reaches the node as base64
          YXBpVmVyc2lvbjogYXVkaXQuazhzLmlvL3YxCmtpbmQ6IFBvbGljeQo=
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: case-9
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
          - {name: audit-policy-file, value: /site/config.yaml}
        extraVolumes:
          - {name: site, hostPath: /etc/site, mountPath: /site}
    files:
      - path: /etc/site/config.yaml
        encoding: gzip+base64
        content: H4sIAAAAAAACA0ssyAxLLSrOzM+zUkgsTcks0cu2KNbLzNcvM+TKzsxLsVIIyM/JTK7kKirNSS22UoiO5QIAFbVCwTMAAAA= # error audit-policy: `rules` is empty
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: case-10
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
          - {name: audit-policy-file, value: /site/config.yaml}
        extraVolumes:
          - {name: site, hostPath: /etc/site, mountPath: /site}
    files:
      - path: /etc/site/config.yaml
        content: |
          apiVersion: audit.k8s.io/v1
          kind: Policy
          rules:
            - level: Loud # warning audit-policy: a command may change the file
    preKubeadmCommands:
      - /opt/mend /etc/site/*.yaml
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: case-11
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
          - {name: audit-policy-file, value: /site/config.yaml}
        extraVolumes:
          - {name: site, hostPath: /etc/site, mountPath: /site}
    files:
      - path: /etc/site/config.yaml
        content: |
          apiVersion: audit.k8s.io/v1
          kind: Policy
          rules:
            - level: Loud # error audit-policy: cannot be `Loud`
    preKubeadmCommands:
      - chmod 600 /etc/site/config.yaml
      - sed -i s/a/b/ /etc/hosts
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: case-12
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
          - {name: audit-policy-file, value: /site/config.yaml}
        extraVolumes:
          - {name: site, hostPath: /etc/site, mountPath: /site}
    files:
      - path: /etc/site/config.yaml
        content: |
          apiVersion: audit.k8s.io/v1
          kind: Policy
          {% if v1.region %}
          rules: 3
          {% endif %}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: case-13
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
          - {name: audit-policy-file, value: /site/config.yaml}
        extraVolumes:
          - {name: site, hostPath: /etc/site, mountPath: /site}
    files:
      - path: /etc/site/config.yaml
        contentFrom:
          secret: {name: audit, key: policy}
---
apiVersion: v1
kind: Secret
metadata:
  name: audit
stringData:
  policy: |
    apiVersion: audit.k8s.io/v1
    kind: Policy
    omitStages: [Received] # error audit-policy: this item cannot be
    rules: [{level: None}]
