apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
kind: TalosConfigTemplate
metadata:
  name: faults
spec:
  template:
    spec:
      generateType: worker
      talosVersion: latest # error talos-patch: not a version
      configPatches:
        - {op: add, path: /machine/instal/disk, value: /dev/sda} # error talos-patch: `install`
        - {op: add, path: /machine/network/interfaces/-, value: {interface: eth0, dchp: true}} # error talos-patch: `dhcp`
        - {op: add, path: /machine/kubelet/extraArgs/anything, value: 1}
        - {op: add, path: /machine/sysctls/net.core.somaxconn, value: 1024}
        - {op: remove, path: /machine/gone}
      strategicPatches:
        - |
          machine:
            time:
              servers: [a
             disabled: true # error talos-patch: not YAML
        - |
          machine:
            install: {disk: /dev/sda}
            install: {wipe: true} # error talos-patch: twice
            certSANs: node.example.com # error talos-patch
          kubelet: {} # error talos-patch: machine.kubelet
        - |
          kind: VolumeConfig # error talos-patch: no `apiVersion`
        - |
          apiVersion: v1 # error talos-patch: inlineManifests
          kind: Namespace
        - |
          machine:
            nodeLabels:
              spot: true
              example.com/old: {$patch: delete}
            network:
              interfaces:
                - {interface: eth0, $patch: delete}
            install:
              image:
            kubelet:
              extraConfig: {anything: [1]}
          cluster:
            apiServer:
              admissionControl: {$patch: delete}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: TalosConfigTemplate
metadata:
  name: several
spec:
  template:
    spec:
      generateType: worker
      talosVersion: v1.12.1
      configPatches: # error talos-patch: several documents
        - {op: add, path: /machine/install/disk, value: /dev/sda}
      strategicPatches:
        - '[{"op": "add", "path": "/machine/install/wipe", "value": true}]' # error talos-patch: several documents
        - |
          machine:
            features:
              stableHostname: true # error talos-patch: HostnameConfig
---
apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
kind: TalosConfigTemplate
metadata:
  name: older-provider
spec:
  template:
    spec:
      generateType: worker
      talosVersion: v1.12
      strategicPatches:
        - |
          apiVersion: v1alpha1
          kind: HostnameConfig
          hostname: one # warning talos-patch: auto: off
---
apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
kind: TalosConfigTemplate
metadata:
  name: named
spec:
  template:
    spec:
      generateType: worker
      talosVersion: v1.13
      strategicPatches:
        - |
          apiVersion: v1alpha1
          kind: HostnameConfig
          hostname: one
          auto: off
---
apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
kind: TalosConfigTemplate
metadata:
  name: deleted
spec:
  template:
    spec:
      generateType: worker
      talosVersion: v1.12
      strategicPatches:
        - '{apiVersion: v1alpha1, kind: HostnameConfig, $patch: delete}'
        - '- {op: add, path: /machine/install/wipe, value: true}'
        - 'machine: {network: {hostname: one}}'
---
apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
kind: TalosConfigTemplate
metadata:
  name: added
spec:
  template:
    spec:
      generateType: worker
      talosVersion: v1.9
      strategicPatches:
        - 'machine: {network: {hostname: one}}'
        - '- {op: add, path: /machine/install/wipe, value: true}'
        - '{apiVersion: v1alpha1, kind: KmsgLogConfig, name: logs}'
        - '- {op: add, path: /machine/install/disk, value: /dev/sda}' # error talos-patch: several documents
