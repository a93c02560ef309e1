apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: harbour
spec:
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AcmeCluster
    name: harbour
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: cranes
spec:
  clusterName: harbour
  template:
    spec:
      clusterName: harbour
      bootstrap:
        dataSecretName: cranes
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AcmeMachineTemplate
        name: harbour-carnes # warning reference-name: the nearest name is `harbour-cranes`
---
apiVersion: infrastructure.cluster.x-k8s.io/v1
kind: AcmeMachineTemplate
metadata:
  name: harbour-cranes
---
apiVersion: v1
kind: Secret
metadata: # warning cluster-secret: never find this kubeconfig
  name: harbour-kubeconfig
---
apiVersion: v1
kind: Secret
metadata:
  name: network-plugin
type: Opaque # error cluster-secret: only Secrets of its own type
---
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata:
  name: network
spec:
  clusterSelector:
    matchLabels: {network: plugin}
  resources:
    - {kind: Secret, name: network-plugin}
---
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata:
  name: network # warning duplicate-object: the later one silently replaces the earlier
spec:
  clusterSelector:
    matchLabels: {network: other}
  resources:
    - {kind: ConfigMap, name: network-plugin}
