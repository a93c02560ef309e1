apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: standard}
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AcmeClusterTemplate, name: base}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: base}
    machineInfrastructure:
      templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AcmeMachineTemplate, name: base}
  variables:
    - {name: size, required: false, schema: {openAPIV3Schema: {type: integer, default: 3}}}
    - {name: site, required: false, schema: {openAPIV3Schema: {type: string}}}
    - {name: motto, required: false, schema: {openAPIV3Schema: {type: string, default: "a: b: c"}}}
  patches:
    - name: provider
      definitions:
        - selector:
            apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
            kind: AcmeClusterTemplate
            matchResources: {infrastructureCluster: true}
          jsonPatches:
            - {op: add, path: /spec/template/spec/a, valueFrom: {template: "{{ gt .size 1 }}"}} # error class-patch-failure: compares a float with an integer
            - {op: add, path: /spec/template/spec/b, valueFrom: {template: "{{ upper .site }}"}} # error class-patch-failure: `upper` needs a string
            - {op: add, path: /spec/template/spec/c, valueFrom: {template: "{{ .motto }}"}} # error class-patch-failure: is not YAML
            - {op: add, path: /spec/template/spec/d, valueFrom: {template: "at-{{ .site }}"}} # warning class-patch-failure: `<no value>`
            - {op: add, path: /spec/template/spec/e, valueFrom: {template: "{{ .siet }}"}} # warning class-patch: reads `.siet`
            - {op: add, path: /spec/template/spec/f, valueFrom: {variable: site}} # error class-patch-failure: no value and no default
            - {op: add, path: /spec/template/spec/g, valueFrom: {variable: builtin.controlPlane.name}} # error class-patch-failure: for this template
            - {op: add, path: /spec/template/spec/h, valueFrom: {template: "{{ range until (int .size) }}{{ end }}{{ fail \"no\" }}"}} # error input-limit: steps; error class-patch-failure: reaches `fail`
            - {op: add, path: /spec/zone, value: a} # warning class-patch-discarded: throws away
            - {op: replace, path: /spec/template/spec/patched, value: a}
            - {op: remove, path: /spec/template/spec/patched, valueFrom: {variable: nothing}}
    - name: control-plane
      definitions:
        - selector:
            apiVersion: controlplane.cluster.x-k8s.io/v1beta2
            kind: KubeadmControlPlaneTemplate
            matchResources: {controlPlane: true}
          jsonPatches:
            - {op: add, path: /spec/template/spec/version, value: newest} # warning class-patch-discarded: `spec.topology.version`
            - {op: add, path: /spec/template/spec/kubeadmConfigSpec/files, value: []} # error invalid-value: `files` is empty
            - {op: add, path: /spec/template/spec/kubeadmConfigSpec/ntp, valueFrom: {template: "{{ with .site }}enabled: true{{ end }}"}} # error class-patch-failure: makes `ntp` null
            - {op: add, path: /spec/template/spec/kubeadmConfigSpec/preKubeadmCommands, value: [b]} # warning class-patch-replaces-list: loses 1 item
    - name: off-while-unset
      enabledIf: "{{ ne .site nil }}"
      definitions:
        - selector:
            apiVersion: controlplane.cluster.x-k8s.io/v1beta2
            kind: KubeadmControlPlaneTemplate
            matchResources: {controlPlane: true}
          jsonPatches:
            - {op: add, path: /spec/template/spec/kubeadmConfigSpec/preKubeadmCommands/-, valueFrom: {variable: site}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AcmeClusterTemplate
metadata: {name: base}
spec:
  template:
    spec:
      region: "{{ .site }}" # warning class-template: never filled in
      patched: "{{ .site }}"
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata: {name: base}
spec:
  template:
    spec:
      kubeadmConfigSpec: {preKubeadmCommands: [a]}
---
# This Cluster exhausts a template, and the next still gets its own errors.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: large}
spec:
  topology:
    classRef: {name: standard}
    version: v1.33.4
    variables:
      - {name: size, value: 9000000}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: small}
spec:
  topology:
    classRef: {name: standard}
    version: v1.33.4
