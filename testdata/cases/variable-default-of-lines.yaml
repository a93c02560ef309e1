apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: edge
spec:
  paused: maybe # error wrong-type
${ENDPOINT:-  controlPlaneEndpoint:
    host: ${HOST}
    port: 6443
    }
