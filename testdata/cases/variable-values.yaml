apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  name: standard
spec:
  infrastructure:
    templateRef:
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: DockerClusterTemplate
      name: standard
  controlPlane:
    templateRef:
      apiVersion: controlplane.cluster.x-k8s.io/v1beta2
      kind: KubeadmControlPlaneTemplate
      name: standard
  variables:
    - name: zone
      required: false
      schema:
        openAPIV3Schema: {type: string, default: a}
    - name: region
      required: false
      schema:
        openAPIV3Schema: {type: string}
    - name: owner
      required: false
      schema:
        openAPIV3Schema: {type: string, format: email}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: edge
spec:
  topology:
    classRef:
      name: standard
    version: v1.34.1
    variables:
      - name: zone
      - name: region # error topology-variable: neither a value nor a default
      - name: owner
        value: nobody # error topology-variable: email
