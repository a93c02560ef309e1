apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfigTemplate
metadata:
  name: workers
spec:
  template:
    spec:
      preKubeadmCommands: [echo base]
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            max-pods: "110"
            v: "2"
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachinePool
metadata:
  name: workers
spec:
  clusterName: site
  minReadySeconds: 10
  template:
    spec:
      clusterName: site
      version: v1.33.4
      bootstrap:
        dataSecretName: workers
      infrastructureRef:
        apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
        kind: AcmeMachinePool
        name: workers
