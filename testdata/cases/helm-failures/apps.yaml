---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: nil}
spec:
  source:
    path: chart
    helm:
      valuesObject: {fault: "nil"}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: float}
spec:
  source:
    path: chart
    helm:
      valuesObject: {fault: float}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: refused}
spec:
  source:
    path: chart
    helm:
      valuesObject: {fault: refused}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: loop}
spec:
  source:
    path: chart
    helm:
      valuesObject: {fault: loop}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: yaml}
spec:
  source:
    path: chart
    helm:
      valuesObject: {fault: yaml}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: schema}
spec:
  source:
    path: chart
    helm:
      valuesObject:
        size: 9 # error helm-values: `size` to be at most 7
        tier: test # error helm-values: `dev` or `prod`
        password: abc # error helm-values: length of at least 4
        fault: 1 # error helm-values: of type string
        extra: 1 # error helm-values: has no `extra`
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: required}
spec:
  source:
    path: chart
    helm:
      valuesObject:
        size: null # error helm-values: requires `size`
