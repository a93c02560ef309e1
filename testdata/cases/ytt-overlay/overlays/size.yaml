#@ load("@ytt:overlay", "overlay")
#@overlay/match by=overlay.subset({"kind": "MachineDeployment"}), expects="1+"
---
spec:
  #@overlay/match missing_ok=True
  clusterName: #@ "pier"
