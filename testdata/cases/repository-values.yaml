apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: north
  namespace: shop
  labels: {site: north}
spec:
  topology:
    classRef: {name: basic}
    version: v1.33.2
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: a, namespace: shop}
spec:
  clusterSelector: {matchLabels: {site: north}}
  repoURL: https://charts.example.com
  chartName: a
  valuesTemplate: |  # warning values-template: no valid Go template
    x: {{ .Cluster.spec | toYaml }}
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: b, namespace: shop}
spec:
  clusterSelector: {matchLabels: {site: north}}
  repoURL: https://charts.example.com
  chartName: b
  valuesTemplate: |  # warning values-template: fails for the Cluster `north`
    host: {{ .InfraCluster.spec.host }}
    pods: {{ index .Cluster.spec.clusterNetwork.pods.cidrBlocks 0 }}
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: c, namespace: shop}
spec:
  clusterSelector: {matchLabels: {site: north}}
  repoURL: https://charts.example.com
  chartName: c
  valuesTemplate: |  # warning values-template: for `zone`
    zone: {{ .Cluster.metadata.labels.zone }}
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: d, namespace: shop}
spec:
  clusterSelector: {matchLabels: {site: north}}
  repoURL: https://charts.example.com
  chartName: d
  valuesTemplate: |
    # {{ .Values.only.a.comment }}
    host: {{ .Cluster.spec.controlPlaneEndpoint.host | quote }}
    zone: {{ .Cluster.metadata.labels.zone | default "a" }}
    at: {{ now }}
    ready: {{ .ControlPlane.status.ready }}
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: e, namespace: shop}
spec:
  clusterSelector: {matchLabels: {site: north}}
  repoURL: https://charts.example.com
  chartName: e
  valuesTemplate: |
    x: {{ ${FUNCTION} }}
