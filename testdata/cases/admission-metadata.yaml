apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: East_1 # error metadata: not a valid object name
  namespace: team.east # error metadata: not a valid namespace name
  labels:
    cost centre: east # error metadata: not a valid label key
    owner: team east # error metadata: not a valid label value
  annotations:
    a/b/c: text # error metadata: not a valid annotation key
spec: # error missing-reference: no `controlPlaneRef`, `infrastructureRef` or `topology`
  clusterNetwork:
    pods:
      cidrBlocks: [10.244.0.0] # error address-range: not an address range
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata:
  name: a-cluster-name-that-runs-on-well-past-the-sixty-three-characters-allowed # error metadata: becomes a label value
spec:
  topology:
    class: standard
    version: v1.33.4
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata: # error metadata: has no name
  annotations: # error metadata: more than 256 KiB
    a: &text |
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
      Sixty-five copies of this text are more than annotations may hold. Aliases keep this test file short.
    <<: {a0: *text, a1: *text, a2: *text, a3: *text, a4: *text, a5: *text, a6: *text, a7: *text, a8: *text, a9: *text, a10: *text, a11: *text, a12: *text, a13: *text, a14: *text, a15: *text, a16: *text, a17: *text, a18: *text, a19: *text, a20: *text, a21: *text, a22: *text, a23: *text, a24: *text, a25: *text, a26: *text, a27: *text, a28: *text, a29: *text, a30: *text, a31: *text, a32: *text, a33: *text, a34: *text, a35: *text, a36: *text, a37: *text, a38: *text, a39: *text, a40: *text, a41: *text, a42: *text, a43: *text, a44: *text, a45: *text, a46: *text, a47: *text, a48: *text, a49: *text, a50: *text, a51: *text, a52: *text, a53: *text, a54: *text, a55: *text, a56: *text, a57: *text, a58: *text, a59: *text, a60: *text, a61: *text, a62: *text, a63: *text, a64: *text}
spec: {format: cloud-config}
