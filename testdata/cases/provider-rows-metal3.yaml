# args: --provider-version metal3=1.13
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: Metal3Cluster
metadata: {name: no-endpoint}
spec: # error provider-rule: `controlPlaneEndpoint.host` is not set
  cloudProviderEnabled: false
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: Metal3ClusterTemplate
metadata: {name: no-endpoint}
spec:
  template:
    spec: # error provider-rule: `controlPlaneEndpoint.host` is not set
      cloudProviderEnabled: false
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: Metal3Machine
metadata: {name: no-image, namespace: harbour}
spec: # error provider-rule: none of `image.url` or `customDeploy.method` is set
  userData: {name: boot, namespace: quay} # error provider-rule: `userData` names another namespace
  metaData: {name: boot, namespace: harbour}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: Metal3Machine
metadata: {name: no-checksum}
spec:
  image: {url: "http://192.0.2.1/node.qcow2", checksum: ""} # error provider-rule: `checksum` is not set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: Metal3Machine
metadata: {name: no-scheme}
spec:
  image: {url: node.qcow2, checksum: abc} # error provider-rule: `url` is not a URI
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: Metal3DataTemplate
metadata: {name: sources}
spec:
  clusterName: harbour
  metaData:
    fromHostInterfaces:
      - {key: a} # error provider-rule: none of `interface` or `fromBootMAC` is set
      - {key: b, interface: eth0, fromBootMAC: true} # error provider-rule: `interface` and `fromBootMAC` are both set
  networkData:
    networks:
      ipv4: [{id: main, link: eth0}] # error provider-rule: none of `ipAddressFromIPPool`, `fromPoolRef.name` or
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: Metal3Data
metadata: {name: workers-2} # error provider-rule: this name is not that of the data template and the index
spec:
  index: 1
  template: {name: workers}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: Metal3DataClaim
metadata: {name: away, namespace: harbour}
spec:
  template: {name: workers, namespace: quay} # error provider-rule: `template` names another namespace
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: Metal3DataClaim
metadata: {name: nameless}
spec:
  template: {namespace: quay} # error provider-rule: `template.name` is not set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: Metal3ClusterTemplate
metadata: {name: no-port}
spec:
  template:
    spec:
      controlPlaneEndpoint: {host: 192.0.2.1, port: 0} # error provider-rule: `port` is not set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: Metal3Remediation
metadata: {name: quick}
spec:
  strategy: {type: Rebuild, timeout: 90s} # error provider-rule: `retryLimit` is not set; error provider-rule: `type` cannot be `Rebuild`; error provider-rule: a remediation cannot time out so soon
---
apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata: {name: redfish}
spec: # error provider-rule: `bootMACAddress` is not set
  online: false # error provider-rule: `online` is not `true`
  disablePowerOff: true
  bmc: {address: "redfish://192.0.2.1/redfish/v1/Systems/1", credentialsName: keys}
  image: {url: node.qcow2} # error provider-rule: `checksum` is not set; error provider-rule: `url` is not a URI
  raid:
    hardwareRAIDVolumes: [{level: "1", physicalDisks: [a, b]}] # error provider-rule: `controller` is not set
    softwareRAIDVolumes: [{level: "1"}] # error provider-rule: `hardwareRAIDVolumes` and `softwareRAIDVolumes` are both set
---
apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata: {name: ipmi}
spec:
  online: true
  bmc: {address: "ipmi://192.0.2.2", credentialsName: keys}
  bootMode: UEFISecureBoot # error provider-rule: `bootMode` is `UEFISecureBoot`
