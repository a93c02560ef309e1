# Each set of values is an alternative, so no two share the endpoint.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: {{ .Values.name }}
spec:
  controlPlaneEndpoint: {host: api.fleet.internal, port: 6443}
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KamajiControlPlane, name: {{ .Values.name }}}
---
# The release's name is not the chart's fault.
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedMachinePool
metadata:
  name: {{ .Release.Name }}pool0
spec: {mode: System, sku: Standard_D2s_v3}
---
# What is unknown in the name is no variable, and nothing substitutes the script's.
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: workers-{{ randAlpha 4 | lower }}
spec:
  template:
    spec:
      preKubeadmCommands:
        - for module in overlay br_netfilter; do modprobe ${module}; done
