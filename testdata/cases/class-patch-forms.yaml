apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: forms}
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: DockerClusterTemplate, name: base}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: base}
  workers:
    machineDeployments:
      - class: general
        bootstrap:
          templateRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, name: base}
        infrastructure:
          templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: DockerMachineTemplate, name: base}
  variables:
    - name: region
      required: false
      schema:
        openAPIV3Schema: {type: string}
  patches:
    - name: inline # error class-patch: is reserved; error class-patch: exactly one of `definitions` and `external`
    - name: extension
      external: # error class-patch: names no extension
        settings: {level: high}
    - name: selectors
      enabledIf: "{{ if .region }}true" # error class-patch: does not parse
      definitions:
        - selector:
            apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
            kind: DockerMachineTemplate
            matchResources:
              infrastructureCluster: true # error class-patch: `infrastructureCluster` has no DockerMachineTemplate
              machineDeploymentClass:
                names:
                  - gen*ral # error class-patch: one `*` at its start or end
                  - generl # error class-patch: has no `generl`
                  - general # error class-patch: the worker class `general` has no DockerMachineTemplate
          jsonPatches:
            - {op: add, path: /metadata/name, value: a} # error class-patch: only change a template's `spec`
            - {op: add, path: /spec/template/spec/mounts/2, value: a} # error class-patch: only prepend
            - {op: remove, path: /spec/template/spec/mounts/0} # error class-patch: only `add` can address
        - selector:
            apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
            kind: DockerClusterTemplate
            matchResources: {controlPlane: false} # error class-patch: enables no target
          jsonPatches:
            - {op: add, path: /spec/template/spec/a, value: a, valueFrom: {variable: region}} # error class-patch: both set
            - {op: add, path: /spec/template/spec/b} # error class-patch: has no value
            - {op: add, path: /spec/template/spec/c, valueFrom: {variable: region, template: a}} # error class-patch: exactly one of `variable` and `template`
            - {op: add, path: /spec/template/spec/d, valueFrom: {variable: builtin.cluster.nam}} # error class-patch: `builtin.cluster.name`
            - {op: add, path: /spec/template/spec/e, valueFrom: {variable: regoin}} # error class-patch: defines no variable `regoin`
            - op: add
              path: /spec/template/spec/f
              valueFrom:
                template: "{{ (((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((1))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))) }}" # error input-limit: levels deep
