apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: K0sControlPlane
metadata: {name: single}
spec:
  version: v1.33.2+k0s.0
  updateStrategy: Recreate
  k0sConfigSpec: {args: [--single]} # error provider-rule: `k0sConfigSpec.args[]` is `***`
  machineTemplate: {infrastructureRef: {kind: DockerMachineTemplate, name: nodes}}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: RKE2ControlPlane
metadata: {name: newer}
spec: # error provider-rule: `machineTemplate.spec.infrastructureRef` is not set; error provider-rule: `registrationAddress` is not set
  version: v1.33.2+rke2r1
  rolloutStrategy: {}
  replicas: 0 # error provider-rule: `replicas` cannot be 0
  registrationMethod: address
  serverConfig: {cniMultusEnable: true} # error provider-rule: `cni` is not set
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: RKE2ControlPlane
metadata: {name: older}
spec: # error provider-rule: none of `machineTemplate.infrastructureRef` or
  version: v1.33.2+rke2r1
  rolloutStrategy: {}
  replicas: 3
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: RKE2Config
metadata: {name: files}
spec:
  agentConfig:
    format: ignition
    additionalUserData: {config: "variant: fcos", data: {version: 1.4.0}} # error provider-rule: `config` and `data` are both set
  files:
    - {path: /etc/a, content: YQ==, encoding: gzip+base64} # error provider-rule: `encoding` is `gzip` or `gzip+base64`
    - {path: /etc/b, contentFrom: {secret: {name: b, key: b}, configMap: {name: b, key: b}}} # error provider-rule: `secret` and `configMap` are both set
---
apiVersion: controlplane.cluster.x-k8s.io/v1alpha2
kind: KamajiControlPlane
metadata: {name: daemons}
spec:
  version: v1.33.2
  addons: {konnectivity: {agent: {mode: DaemonSet, replicas: 2}}} # error provider-rule: `replicas` is set
---
apiVersion: controlplane.cluster.x-k8s.io/v1alpha2
kind: KamajiControlPlane
metadata: {name: no-agent}
spec:
  version: v1.33.2
  addons: {konnectivity: {agent: {mode: Deployment, replicas: 0}}} # error provider-rule: `replicas` is `0`
---
apiVersion: bootstrap.cluster.x-k8s.io/v1alpha3
kind: TalosConfig
metadata: {name: no-data}
spec: # warning provider-rule: `data` is not set
  generateType: none
  hostname: {source: NodeName} # error provider-rule: `source` cannot be `NodeName`
---
apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
kind: TalosControlPlane
metadata: {name: strategy}
spec:
  version: v1.33.2
  infrastructureTemplate: {kind: DockerMachineTemplate, name: nodes}
  rolloutStrategy: {type: Recreate} # error provider-rule: `type` cannot be `Recreate`
  controlPlaneConfig: {controlplane: {generateType: master}} # warning provider-rule: `generateType` cannot be `master`
---
apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
kind: TalosControlPlane
metadata: {name: no-data}
spec:
  version: v1.33.2
  infrastructureTemplate: {kind: DockerMachineTemplate, name: nodes}
  controlPlaneConfig: {controlplane: {generateType: none}} # warning provider-rule: `data` is not set
---
apiVersion: operator.cluster.x-k8s.io/v1alpha2
kind: RuntimeExtensionProvider
metadata: {name: nutanix}
spec:
  fetchConfig: {} # error provider-rule: none of `oci`, `url` or `selector` is set
  manifestPatches: ["kind: Deployment"]
  patches: [{patch: "kind: Deployment"}] # error provider-rule: `manifestPatches` and `patches` are both set
---
apiVersion: turtles-capi.cattle.io/v1alpha1
kind: CAPIProvider
metadata: {name: aws}
spec:
  type: infrastructure
  configSecret: {name: keys, namespace: harbour} # warning provider-rule: `namespace` is set
  fetchConfig: {} # error provider-rule: none of `oci`, `url` or `selector` is set
  credentials: {rancherCloudCredentialNamespaceName: keys} # error provider-rule: `rancherCloudCredentialNamespaceName` cannot be `keys`
  manifestPatches: ["kind: Deployment"]
  patches: [{patch: "kind: Deployment"}] # warning provider-rule: `manifestPatches` and `patches` are both set
---
apiVersion: turtles-capi.cattle.io/v1alpha1
kind: CAPIProvider
metadata: {name: azure}
spec:
  type: infrastructure
  fetchConfig: {url: "https://harbour.test/components.yaml", oci: harbour.test/azure} # error provider-rule: `oci` and `url` are both set
---
apiVersion: turtles-capi.cattle.io/v1alpha1
kind: ClusterctlConfig
metadata: {name: overrides} # error provider-rule: `name` cannot be `overrides`
spec:
  images: []
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: FleetAddonConfig
metadata: {name: neither} # error provider-rule: `name` cannot be `neither`
spec:
  config: {server: {}} # error provider-rule: none of `inferLocal` or `custom` is set
  install: {} # error provider-rule: none of `followLatest` or `version` is set
---
apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: FleetAddonConfig
metadata: {name: fleet-addon-config}
spec:
  config: {server: {inferLocal: true, custom: {apiServerUrl: "https://harbour.test"}}} # error provider-rule: `inferLocal` and `custom` are both set
  install: {followLatest: true, version: v0.12.0} # error provider-rule: `followLatest` and `version` are both set
