apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: case-1
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
          - {name: oidc-groups-claim, value: "groups"} # error flag-combination: without `oidc-client-id`
          - {name: oidc-issuer-url, value: "http://login.example.com"} # error flag-combination: not an https URL
          - {name: oidc-signing-algs, value: "HS256"} # error flag-combination: cannot be signed with `HS256`
          - {name: authorization-mode, value: "Node,Node,Webhook"} # error flag-combination: listed twice; error flag-combination: the `Webhook` mode lacks
          - {name: audit-log-path, value: "-"}
          - {name: audit-log-format, value: "text"} # error flag-combination: cannot be `text`
          - {name: audit-log-maxage, value: "-1"} # error flag-combination: is negative
          - {name: goaway-chance, value: "0.5"} # error flag-combination: out of range
          - {name: service-account-max-token-expiration, value: "10m"} # error flag-combination: less than an hour
          - {name: encryption-provider-config-automatic-reload, value: "true"} # error flag-combination: no encryption file
          - {name: runtime-config, value: "api/all,v1=true,batch/v9=true"} # error flag-combination: neither on nor off; error flag-combination: no API version `batch/v9`
          - {name: secure-port, value: "0"} # error flag-combination: not a port
      controllerManager:
        extraArgs:
          - {name: leader-elect-lease-duration, value: "5s"} # error flag-combination: no longer than its renew deadline
          - {name: controllers, value: "*,-tokencleanr"} # error flag-combination: write `tokencleaner`
          - {name: tls-cipher-suites, value: "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384"} # error flag-combination: HTTP/2
      scheduler:
        extraArgs:
          - {name: leader-elect-retry-period, value: "10s"} # error flag-combination: no room for a retry
      etcd:
        local:
          extraArgs:
            - {name: election-timeout, value: "300"} # error flag-combination: does not suit a heartbeat
            - {name: auto-compaction-retention, value: "1d"} # error flag-combination: not a retention
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: case-2
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
          - {name: authentication-config, value: "/etc/kubernetes/pki/site.yaml"}
          - {name: oidc-client-id, value: "web"} # error flag-combination: beside `authentication-config`
          - {name: authorization-config, value: "/etc/kubernetes/pki/site.yaml"}
          - {name: authorization-mode, value: "RBAC"} # error flag-combination: beside `authorization-config`
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: edge
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: edge}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  name: edge
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: nodes}
  kubeadmConfigSpec:
    clusterConfiguration:
      controllerManager:
        extraArgs:
          - {name: allocate-node-cidrs, value: "true"} # error flag-combination: none to share out
