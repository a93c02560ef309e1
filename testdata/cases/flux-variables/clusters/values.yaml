---
apiVersion: v1
kind: ConfigMap
metadata: {name: defaults, namespace: flux-system}
data: {count: '4', version: 1.34.1, pods: '"110"'}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: even, namespace: flux-system}
data:
  count: '2' # error etcd-quorum
---
apiVersion: v1
kind: ConfigMap
metadata: {name: doubted, namespace: flux-system}
data:
  count: '6' # warning etcd-quorum: Secret `elsewhere` cannot be read here
---
apiVersion: v1
kind: Secret
metadata: {name: sealed, namespace: flux-system}
stringData: {count: "ENC[AES256_GCM,data:AA==,type:str]"}
sops: {version: 3.9.0}
---
apiVersion: v1
kind: Secret
metadata: {name: open, namespace: flux-system}
data:
  count: OA== # error etcd-quorum: takes from a Secret
