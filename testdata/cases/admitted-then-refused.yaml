apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: edge
spec:
  topology:
    classRef:
      name: standard
    version: v1.34.1
    workers:
      machineDeployments:
        - class: general
          name: general
          rollout:
            strategy:
              type: RollingUpdate
              rollingUpdate:
                maxSurge: 0 # warning rollout-strategy
          taints:
            - key: node-role.kubernetes.io/control-plane # warning machine-taints
              effect: NoSchedule
              propagation: Always
