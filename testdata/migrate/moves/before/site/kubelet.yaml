apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfigTemplate
metadata:
  name: workers
spec:
  template:
    spec:
      preKubeadmCommands: []
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            node-labels: site=north # for the scheduler
            v: null
