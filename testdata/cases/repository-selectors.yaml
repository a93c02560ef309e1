apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: north
  namespace: shop
  labels: {mesh: linkerd, backup: "true", monitoring: full, tier: gold, logs: vector}
spec:
  topology:
    classRef: {name: basic}
    version: v1.33.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: south
  namespace: shop
  labels: {logs: vectro}  # warning add-on-selector: write `logs: vector`
spec:
  topology:
    classRef: {name: basic}
    version: v1.33.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: till, namespace: shop, labels: {}}
spec:
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: VSphereCluster, name: till}
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: mesh, namespace: shop}
spec:
  clusterSelector: {matchLabels: {mesh: linkred}}  # warning add-on-selector: `mesh: linkerd`
  repoURL: https://charts.example.com
  chartName: mesh
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: backup, namespace: shop}
spec:
  clusterSelector: {matchLabels: {backup: enabled}}  # warning add-on-selector: `backup: true`
  repoURL: https://charts.example.com
  chartName: backup
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: monitor, namespace: shop}
spec:
  clusterSelector: {matchLabels: {monitorng: full}}  # warning add-on-selector: `monitoring: full`
  repoURL: https://charts.example.com
  chartName: monitor
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: logs, namespace: shop}
spec:
  clusterSelector: {matchLabels: {logs: vector}}
  repoURL: https://charts.example.com
  chartName: logs
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: gold, namespace: add-ons}  # warning add-on-selector: move it to `shop`
spec:
  clusterSelector: {matchLabels: {tier: gold}}
  repoURL: https://charts.example.com
  chartName: gold
---
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata: {name: own, namespace: shop}
spec:
  clusterSelector: {matchLabels: {cluster.x-k8s.io/cluster-name: till}}  # warning add-on-selector: only a Cluster with a topology
  resources: [{kind: ConfigMap, name: own}]
---
# These select a Cluster, or wait for their first one.
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: named, namespace: shop}
spec:
  clusterSelector: {matchLabels: {cluster.x-k8s.io/cluster-name: north}}
  repoURL: https://charts.example.com
  chartName: named
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: gpu, namespace: shop}
spec:
  clusterSelector: {matchLabels: {gpu: nvidia}}
  repoURL: https://charts.example.com
  chartName: gpu
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: silver, namespace: shop}
spec:
  clusterSelector: {matchLabels: {tier: silver}}
  repoURL: https://charts.example.com
  chartName: silver
