apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: disks
spec:
  template:
    spec:
      instanceType: m6i.large
      providerID: aws:///i-1 # error provider-rule: `providerID` is set in this AWSMachineTemplate
      rootVolume: # error provider-rule: `iops` is not set while `type` is `io1` or `io2`
        size: 50
        type: io1
      nonRootVolumes:
        - deviceName: /dev/sdb
          size: 50
          type: gp2
          throughput: 200 # error provider-rule: while `type` is not `gp3`
        - {deviceName: /dev/sdc, size: 50, type: "${DISK_TYPE}", throughput: 200}
      additionalSecurityGroups:
        - id: sg-1
          filters: [{name: tag:role, values: [node]}] # error provider-rule: are both set
      additionalTags:
        aws:owner: port # error provider-rule: is reserved
        teams: crane, tug # error provider-rule: cannot hold this text
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: late
spec:
  template:
    spec:
      instanceType: m6i.large
      rootVolume:
        size: 50
        type: gp3
        throughput: 100 # warning provider-rule: each AWSMachine made from this template is refused
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata:
  name: harbour
spec:
  region: eu-north-1
  identityRef:
    kind: AWSClusterRoleIdentity
    name: harbuor # warning reference-name: the nearest name is `harbour`
  network:
    additionalNodeIngressRules:
      - {protocol: tcp, cidrBlocks: [192.0.2.0/24]}
  secondaryControlPlaneLoadBalancer: # error provider-rule: both load balancers are `internet-facing`
    name: second
    loadBalancerType: nlb
  additionalTags: # error provider-rule: more than 50 tags
    {t0: x, t1: x, t2: x, t3: x, t4: x, t5: x, t6: x, t7: x, t8: x, t9: x, t10: x, t11: x, t12: x, t13: x, t14: x, t15: x, t16: x, t17: x, t18: x, t19: x, t20: x, t21: x, t22: x, t23: x, t24: x, t25: x, t26: x, t27: x, t28: x, t29: x, t30: x, t31: x, t32: x, t33: x, t34: x, t35: x, t36: x, t37: x, t38: x, t39: x, t40: x, t41: x, t42: x, t43: x, t44: x, t45: x, t46: x, t47: x, t48: x, t49: x, t50: x}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSClusterRoleIdentity
metadata:
  name: harbour
spec: # warning provider-rule: `allowedNamespaces` is not set
  roleARN: arn:aws:iam::000000000000:role/harbour
  sourceIdentityRef: {kind: AWSClusterControllerIdentity, name: default}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: AWSManagedControlPlane
metadata:
  name: eks
spec:
  region: eu-north-1
  secondaryCidrBlock: 10.9.0.0/16 # error provider-rule: inside 100.64.0.0/10
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSManagedMachinePool
metadata:
  name: eks
spec:
  scaling:
    minSize: 3
    maxSize: 2 # error provider-rule: `maxSize` is below `minSize`
  updateConfig: {} # error provider-rule: none of
