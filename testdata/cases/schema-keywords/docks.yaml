apiVersion: infrastructure.cluster.x-k8s.io/v1
kind: AcmeDock
metadata:
  name: bounds
spec:
  berth: 1
  owner: port
  codes:
    - north # error invalid-value: is 5 characters long
    - x # error invalid-value: is too short
    - "" # error invalid-value: is an empty string
    - N1 # error invalid-value: write a value that matches
  tide: hihg # error invalid-value: write `high`
  depths:
    - 0 # error invalid-value: use at least 2
    - 22 # error invalid-value: use at most 20
    - 5 # error invalid-value: use a multiple of 2
  tonnes: 3000000000 # error invalid-value: fits in 32 bits
  opened: yesterday # error invalid-value: is not a full timestamp
  range: 192.0.2.0 # error invalid-value: is not an address range
  pilots: [one] # error invalid-value: has only 1 item
  tugs: [one, two] # error invalid-value: keep it to 1
  flags:
    - red
    - red # error duplicate-item: have the same value
  either: 5 # error invalid-value: `anyOf`
  one: 5 # error invalid-value: `oneOf`
  never: 5 # error invalid-value: `not`
---
apiVersion: infrastructure.cluster.x-k8s.io/v1
kind: AcmeDock
metadata:
  name: types
spec:
  berth: 1.5 # error wrong-type: round it
  owner: port
  share: true # error wrong-type: a percentage such as
  lit: "true" # error wrong-type: remove the quotes
  pilots: one # error wrong-type: start each item with
  crane: [reach] # error wrong-type: drop the leading
  tugs: [null] # error wrong-type: delete it, or write a string
  tonnes: heavy # error wrong-type: write a whole number
  reach: 4 # error unknown-field: move it to `spec.crane.reach`
---
apiVersion: infrastructure.cluster.x-k8s.io/v1
kind: AcmeDock
metadata:
  name: unowned
spec: # warning required-field: a webhook of its provider may fill it in
  berth: 1
