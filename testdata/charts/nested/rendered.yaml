---
# Source: nested/charts/large/templates/pool.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: edge-large
data:
  values: "{\"enabled\":true,\"global\":{\"labels\":{\"by\":\"user\",\"from\":\"parent\"},\"region\":\"eu\",\"tier\":\"pool\"},\"size\":9}"
  winner: parent
---
# Source: nested/charts/small/templates/pool.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: edge-small
data:
  values: "{\"disk\":20,\"global\":{\"labels\":{\"by\":\"user\",\"from\":\"parent\"},\"region\":\"eu\",\"tier\":\"pool\",\"zone\":\"a\"},\"size\":1}"
  winner: parent
---
# Source: nested/templates/a.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: edge-nested
data:
  values: "{\"common\":{\"exports\":{\"shared\":{\"dns\":\"10.0.0.10\"}},\"global\":{\"labels\":{\"by\":\"user\",\"from\":\"parent\"},\"region\":\"eu\"},\"limits\":{\"nodes\":5,\"pods\":110}},\"dns\":\"10.0.0.10\",\"doomed\":{\"b\":2,\"c\":null},\"edited\":true,\"global\":{\"labels\":{\"by\":\"user\",\"from\":\"parent\"},\"region\":\"eu\"},\"imported\":{\"limits\":{\"nodes\":5,\"pods\":10}},\"large\":{\"enabled\":true,\"global\":{\"labels\":{\"by\":\"user\",\"from\":\"parent\"},\"region\":\"eu\",\"tier\":\"pool\"},\"size\":9},\"set\":{\"list\":[null,{\"n\":\"010\"}],\"m\":7,\"text\":\"7\"},\"small\":{\"disk\":20,\"global\":{\"labels\":{\"by\":\"user\",\"from\":\"parent\"},\"region\":\"eu\",\"tier\":\"pool\",\"zone\":\"a\"},\"size\":1},\"tags\":{\"extra\":false}}"
  subchart: small
