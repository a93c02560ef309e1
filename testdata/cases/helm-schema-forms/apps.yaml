apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: behind-a-reference}
spec:
  source:
    path: chart
    helm:
      valuesObject:
        port: http # error helm-values: to have another form
        pools:
          - name: a
            size: 0 # error helm-values: `pools.0.size` to be at least 1
          - {} # error helm-values: requires `pools.1.name`; error helm-values: requires `pools.1.size`
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: unevaluated}
spec:
  source:
    path: chart
    helm:
      valuesObject:
        address: not-an-address
        prot: 80 # error helm-values: has no `prot`
---
# Its schema refers to another file, which is not read.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: outside}
spec:
  source:
    path: outside
