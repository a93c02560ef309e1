apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: basic, namespace: shop}
spec:
  infrastructure:
    templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: VSphereClusterTemplate, name: basic}
  controlPlane:
    templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: basic}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: VSphereClusterTemplate
metadata: {name: basic, namespace: shop}
spec: {template: {spec: {server: vc.example.com}}}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata: {name: basic, namespace: shop}
spec:
  template:
    spec:
      kubeadmConfigSpec:
        initConfiguration: {skipPhases: [addon/kube-proxy]}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: a
  namespace: shop
  labels: {net: a}
spec:
  clusterNetwork: {pods: {cidrBlocks: [172.20.0.0/16]}}
  topology:
    classRef: {name: basic}
    version: v1.33.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: b
  namespace: shop
  labels: {net: b}
spec:
  clusterNetwork: {pods: {cidrBlocks: [172.20.0.0/16]}}
  topology:
    classRef: {name: basic}
    version: v1.33.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: c
  namespace: shop
  labels: {net: c}
spec:
  clusterNetwork: {pods: {cidrBlocks: [172.20.0.0/16]}}
  topology:
    classRef: {name: basic}
    version: v1.33.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: d
  namespace: shop
  labels: {net: d}
spec:
  clusterNetwork: {pods: {cidrBlocks: [172.20.0.0/16]}}
  topology:
    classRef: {name: basic}
    version: v1.33.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: e
  namespace: shop
  labels: {net: e}
spec:
  clusterNetwork: {pods: {cidrBlocks: [172.20.0.0/16]}}
  topology:
    classRef: {name: basic}
    version: v1.33.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: f
  namespace: shop
  labels: {net: f}
spec:
  clusterNetwork: {pods: {cidrBlocks: [172.20.0.0/16]}}
  topology:
    classRef: {name: basic}
    version: v1.33.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: g
  namespace: shop
  labels: {net: g}
spec:
  clusterNetwork: {pods: {cidrBlocks: [172.20.0.0/16]}}
  topology:
    classRef: {name: basic}
    version: v1.33.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: h
  namespace: shop
  labels: {net: h}
spec:
  clusterNetwork: {pods: {cidrBlocks: [172.20.0.0/16]}}
  topology:
    classRef: {name: basic}
    version: v1.33.2
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: a, namespace: shop}
spec:
  clusterSelector: {matchLabels: {net: a}}
  repoURL: https://charts.example.com
  chartName: flannel  # warning cni-settings: 10.244.0.0/16 does not hold
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: b, namespace: shop}
spec:
  clusterSelector: {matchLabels: {net: b}}
  repoURL: https://charts.example.com
  chartName: flannel
  valuesTemplate: |
    podCidr: {{ index .Cluster.spec.clusterNetwork.pods.cidrBlocks 0 }}
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: c, namespace: shop}
spec:
  clusterSelector: {matchLabels: {net: c}}
  repoURL: https://charts.example.com
  chartName: tigera-operator
  valuesTemplate: |  # warning cni-settings: outside the pod range
    installation: {calicoNetwork: {ipPools: [{cidr: 172.20.0.0/15}]}}
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: d, namespace: shop}
spec:
  clusterSelector: {matchLabels: {net: d}}
  repoURL: https://charts.example.com
  chartName: cilium
  valuesTemplate: |  # warning cni-settings: does not replace it
    k8sServiceHost: auto
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: e, namespace: shop}
spec:
  clusterSelector: {matchLabels: {net: e}}
  repoURL: https://charts.example.com
  chartName: cilium
  valuesTemplate: |  # warning cni-settings: never starts
    kubeProxyReplacement: true
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: f, namespace: shop}
spec:
  clusterSelector: {matchLabels: {net: f}}
  repoURL: https://charts.example.com
  chartName: cilium
  valuesTemplate: |
    kubeProxyReplacement: true
    k8sServiceHost: {{ .InfraCluster.spec.controlPlaneEndpoint.host }}
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: g, namespace: shop}
spec:
  clusterSelector: {matchLabels: {net: g}}
  repoURL: https://charts.example.com
  chartName: antrea
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: HelmChartProxy
metadata: {name: g2, namespace: shop}
spec:
  clusterSelector: {matchLabels: {net: g}}  # warning cni-settings: each give the Cluster `g` a CNI
  repoURL: https://charts.example.com
  chartName: kube-ovn
---
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata: {name: h, namespace: shop}
spec:
  clusterSelector: {matchLabels: {net: h}}
  resources: [{kind: ConfigMap, name: flannel}]  # warning cni-settings: 10.244.0.0/16 does not hold
---
apiVersion: v1
kind: ConfigMap
metadata: {name: flannel, namespace: shop}
data:
  all.yaml: |
    net-conf.json: |
      {
        "Network": "10.244.0.0/16"
      }
    image: ghcr.io/flannel-io/flannel:v0.27.0
