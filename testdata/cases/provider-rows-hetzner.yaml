# args: --provider-version hetzner=1.1
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HCloudMachine
metadata: {name: no-image}
spec: # error provider-rule: `imageURL` is not set; error provider-rule: none of `imageName` or `imageURL` is set
  type: cpx31
  imageURLCommand: ../install # error provider-rule: `imageURLCommand` cannot be `***`; error provider-rule: `imageURLCommand` has `..` in it
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HCloudMachine
metadata: {name: two-images}
spec: # error provider-rule: `imageURLCommand` is not set
  type: cpx31
  imageName: ubuntu-24.04
  imageURL: harbour.test/node # error provider-rule: `imageName` and `imageURL` are both set; error provider-rule: `imageURL` is not a URI
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HetznerBareMetalMachine
metadata: {name: no-image}
spec:
  installImage: # error provider-rule: `imageURLCommand` is not set
    partitions: [{mount: /, fileSystem: ext4, size: all}]
    deviceStringType: wwn
    image: {name: node} # error provider-rule: none of `url` or `path` is set
  hostSelector:
    matchLabels: {rack/row/seat: a} # error provider-rule: `rack/row/seat` is not a label's key
    matchExpressions:
      - {key: rack, operator: NotIn, values: [a]}
      - {key: rack, operator: DoesNotExist, values: []} # error provider-rule: `operator` cannot be `DoesNotExist`
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HetznerBareMetalMachine
metadata: {name: no-name}
spec:
  installImage:
    partitions: [{mount: /, fileSystem: ext4, size: all}]
    image: # error provider-rule: none of `image.name`, `image.path` or `imageURLCommand` is
      url: https://harbour.test/node.zip # error provider-rule: `url` cannot be `https://harbour.test/node.zip`
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HetznerBareMetalMachine
metadata: {name: command}
spec:
  installImage:
    partitions: [{mount: /, fileSystem: ext4, size: all}]
    imageURLCommand: Install..sh # error provider-rule: `imageURLCommand` cannot be `***`; error provider-rule: `imageURLCommand` has `..` in it
    image: # error provider-rule: `image.url` is not set
      path: /root/node.tar.gz # error provider-rule: `image.path` is set
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HetznerCluster
metadata: {name: balancer}
spec:
  controlPlaneRegions: [fsn1]
  sshKeys: {}
  hetznerSecretRef: {name: keys, key: {hcloudToken: token}}
  controlPlaneLoadBalancer: # error provider-rule: `region` is not set
    healthCheck: {protocol: tcp, path: /readyz} # error provider-rule: `path` is set
