# args: --policies policies.yaml
# scripts/compare_server.py gives this folder to a real kube-apiserver as well.
apiVersion: v1
kind: Namespace
metadata: {name: prod, labels: {tier: production}}
---
apiVersion: v1
kind: Namespace
metadata: {name: lab}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: limits, namespace: prod}
data: {most: "20", zones: "a,b"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: three-machines}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [controlplane.cluster.x-k8s.io], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [kubeadmcontrolplanes]}
  matchConditions:
    - {name: not-exempt, expression: "!('exempt' in object.metadata.?annotations.orValue({}))"}
  validations:
    - expression: object.spec.replicas >= 3
      messageExpression: "'%s has only %d'.format([object.metadata.name, object.spec.replicas])"
    - expression: semver(object.spec.version, true).minor() >= 33
      message: run 1.33 or later
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: three-machines}
spec:
  policyName: three-machines
  validationActions: [Deny]
  matchResources:
    namespaceSelector: {matchLabels: {tier: production}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: pool-size}
spec:
  paramKind: {apiVersion: v1, kind: ConfigMap}
  matchConstraints:
    resourceRules:
      - {apiGroups: [cluster.x-k8s.io], apiVersions: [v1beta2], operations: ["*"], resources: [machinedeployments]}
    excludeResourceRules:
      - {apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["*"], resourceNames: [batch]}
  variables:
    - {name: size, expression: object.spec.replicas}
    - {name: most, expression: int(params.data.most)}
  validations:
    - expression: variables.size <= variables.most
    - expression: object.spec.template.spec.?failureDomain.orValue('a') in params.data.zones.split(',')
      message: use a zone that has capacity
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: pool-size}
spec:
  policyName: pool-size
  validationActions: [Warn]
  paramRef: {name: limits, namespace: prod, parameterNotFoundAction: Deny}
  matchResources:
    objectSelector:
      matchExpressions: [{key: unbounded, operator: DoesNotExist}]
---
# With no binding, it is for every object that it matches.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: owner}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [cluster.x-k8s.io], apiVersions: ["*"], operations: [CREATE], resources: [clusters]}
  validations:
    - expression: object.metadata.labels.owner.startsWith(request.namespace)
    - expression: oldObject == null && namespaceObject.metadata.name == request.namespace
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: lenient}
spec:
  failurePolicy: Ignore
  matchConstraints:
    resourceRules:
      - {apiGroups: [cluster.x-k8s.io], apiVersions: ["*"], operations: [CREATE], resources: [clusters]}
  validations:
    - expression: object.spec.paused == false
