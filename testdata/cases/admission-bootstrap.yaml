apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata: {name: cloud-config}
spec:
  files:
    - path: /etc/motd
      content: welcome
      contentFrom: # error bootstrap-content: `content` and `contentFrom` are both set
        secret: {name: motd, key: text}
    - path: /etc/motd # error bootstrap-content: two files have this path
      content: goodbye
  ignition: # error ignition: the format is cloud-config
    containerLinuxConfig: {strict: true}
  diskSetup:
    partitions:
      - device: /dev/sdb
        diskLayout: # error disk-partitions: take 120% of the disk
          - {percentage: 60, partitionType: Linx} # error disk-partitions: `Linux`
          - {percentage: 60}
      - device: /dev/sdc # error disk-partitions: exactly one of `layout` and `diskLayout`
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata: {name: ignition}
spec:
  format: ignition
  users:
    - {name: core, inactive: true} # error ignition: nothing like `inactive: true`
