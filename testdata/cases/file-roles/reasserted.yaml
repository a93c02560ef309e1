#@team this is a comment, and no ytt annotation
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata: {name: whole}
spec: # error required-field: `clusterName`
  selector: {matchLabels: {pool: a}}
