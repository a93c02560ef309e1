apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata:
  name: duration
spec:
  clusterName: edge
  bootstrap: {dataSecretName: data}
  infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AcmeMachine, name: one}
  nodeDrainTimeout: ${TIMEOUT} # left: no duration that can be read
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata:
  name: group
spec:
  clusterName: edge
  bootstrap: {dataSecretName: data}
  infrastructureRef:
    apiVersion: ${API} # left: a variable hides it
    kind: AcmeMachine
    name: one
---
apiVersion: cluster.x-k8s.io/v1beta1 # left: a dump of a live object
kind: Machine
metadata:
  name: dump
  uid: 4f1c
spec:
  clusterName: edge
  bootstrap: {dataSecretName: data}
  infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AcmeMachine, name: one}
---
apiVersion: cluster.x-k8s.io/v1alpha4 # left: too old
kind: Machine
metadata:
  name: ancient
spec:
  clusterName: edge
  bootstrap: {dataSecretName: data}
  infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AcmeMachine, name: one}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfig
metadata:
  name: merged
spec:
  initConfiguration:
    nodeRegistration:
      kubeletExtraArgs: &shared
        v: "2"
  joinConfiguration:
    nodeRegistration:
      kubeletExtraArgs:
        <<: *shared # left: cannot be extended
        max-pods: "50"
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfig
metadata:
  name: hidden-name
spec:
  joinConfiguration:
    nodeRegistration:
      kubeletExtraArgs:
        ${FLAG}: "1" # left: a variable hides this one
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfig
metadata:
  name: hidden-map
spec:
  joinConfiguration:
    nodeRegistration:
      kubeletExtraArgs: ${FLAGS} # left: a variable hides them
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1 # left: stands for whole lines
kind: KubeadmConfig
metadata:
  name: whole-lines
spec:
  preKubeadmCommands:
    - echo
${MORE}
  verbosity: 2
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1 # left: cannot write back
kind: KubeadmConfig
metadata:
  name: explicit-key
spec:
  ? verbosity
  : 2
