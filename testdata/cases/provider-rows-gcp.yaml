apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPMachine
metadata: {name: keys}
spec: # warning provider-rule: `instanceType` is not set
  rootDiskEncryptionKey: {keyType: Managed} # error provider-rule: `managedKey` is not set
  additionalDisks:
    - encryptionKey: {keyType: Supplied} # error provider-rule: `suppliedKey` is not set
    - encryptionKey: {keyType: Managed, managedKey: {kmsKeyName: "projects/p/locations/l/keyRings/r/cryptoKeys/k"}, suppliedKey: {rawKey: YQ==}} # error provider-rule: `managedKey` and `suppliedKey` are both set
    - encryptionKey: {keyType: Supplied, suppliedKey: {rawKey: YQ==, rsaEncryptedKey: Yg==}} # error invalid-value: `suppliedKey` has 2 entries; error provider-rule: `rawKey` and `rsaEncryptedKey` are both set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPMachine
metadata: {name: paging}
spec:
  instanceType: c3d-standard-4 # error provider-rule: `instanceType` cannot be `c3d-standard-4`
  confidentialCompute: AMDEncryptedVirtualizationNestedPaging
  onHostMaintenance: Terminate
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPMachine
metadata: {name: domains}
spec:
  instanceType: n2d-standard-4 # error provider-rule: `instanceType` cannot be `n2d-standard-4`
  confidentialCompute: IntelTrustedDomainExtensions
  onHostMaintenance: Terminate
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPCluster
metadata: {name: firewall}
spec: # warning provider-rule: `project` is not set; warning provider-rule: `region` is not set
  network:
    firewall:
      firewallRules:
        - name: ping
          allowed:
            - {IPProtocol: ICMP, ports: ["8"]} # warning provider-rule: `ports` is set
            - {IPProtocol: TCP, ports: ["443"]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPManagedCluster
metadata: {name: custom}
spec:
  project: harbour
  region: europe-west1
  network: {autoCreateSubnetworks: false} # error provider-rule: `subnets` is not set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPManagedControlPlane
metadata: {name: pilot}
spec: # error provider-rule: `releaseChannel` is not set
  project: harbour
  location: europe-west1
  clusterName: the-cluster-on-the-north-quay-of-the-harbour # error provider-rule: `clusterName` is 44 characters long
  enableAutopilot: true
  loggingService: none # error provider-rule: `loggingService` is set
  version: v1.33.2
  controlPlaneVersion: v1.33.2 # error provider-rule: `version` and `controlPlaneVersion` are both set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPManagedMachinePool
metadata: {name: fixed}
spec:
  nodePoolName: the-workers-on-the-north-quay-of-the-harbour # error provider-rule: `nodePoolName` is 44 characters long
  diskSizeGb: -10 # error provider-rule: `diskSizeGb` cannot be -10
  scaling:
    enableAutoscaling: false
    minCount: 3 # error provider-rule: `minCount` is set
    maxCount: 1 # error provider-rule: `maxCount` is below `minCount`
