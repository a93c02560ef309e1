apiVersion: v2
name: functions
version: 1.2.3
appVersion: "1.0"
annotations:
  team: edge
maintainers:
  - name: platform
