apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDrainRule
metadata: {name: skip-agents}
spec:
  drain:
    behavior: Skip
    order: 5 # error drain-rule: have no order
  pods:
    - selector: {matchLabels: {app: agent}}
    - selector: {matchLabels: {app: agent}} # error drain-rule: has this entry twice
---
apiVersion: ipam.cluster.x-k8s.io/v1beta2
kind: IPAddressClaim
metadata: {name: gateway}
spec:
  poolRef: {apiGroup: ipam.cluster.x-k8s.io, kind: InClusterIPPool, name: inner}
---
apiVersion: ipam.cluster.x-k8s.io/v1beta2
kind: IPAddress
metadata: {name: gateway}
spec:
  address: 192.0.2.7
  gateway: 192.0.2.1/24 # error ip-address: is not an IP address
  prefix: 40 # error ip-address: use 0 to 32
  claimRef: {name: gateway}
  poolRef: {apiGroup: ipam.cluster.x-k8s.io, kind: InClusterIPPool, name: outer} # error ip-address: another pool
---
apiVersion: runtime.cluster.x-k8s.io/v1beta2
kind: ExtensionConfig
metadata: {name: hooks.example} # error metadata: one DNS label
spec:
  clientConfig:
    url: http://hooks.example.com # error extension-config: not an https URL
---
apiVersion: runtime.cluster.x-k8s.io/v1beta2
kind: ExtensionConfig
metadata: {name: both}
spec:
  clientConfig: # error extension-config: exactly one of `url` and `service`
    url: https://hooks.example.com
    service:
      name: 1hooks # error extension-config: valid Service name
      namespace: Hooks # error extension-config: valid namespace name
      path: hooks # error extension-config: not a URL path
      port: 70000 # error extension-config: not a port
