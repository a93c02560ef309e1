#!/bin/bash
cat > "${DIR}/init.yaml" <<EOF
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: $(kubeadm version -o short | tr -d ')')
controlPlaneEndpoint: `hostname`:$1
networking:
  podSubnet: pod-range
  serviceSubnet: 10.96.0.0/40 # error address-range
$MORE
EOF
sed -i "s|pod-range|$PODS|" "$DIR/init.yaml"

if [ -n "$JOIN" ]; then
	cat <<-'EOF' | sudo tee join.yaml
	apiVersion: kubeadm.k8s.io/v1beta4
	kind: JoinConfiguration
	nodeRegistration:
	  nmae: worker # error unknown-field
	EOF
	echo "discovery: {file: {kubeConfigPath: /a}}" >> join.yaml
fi

cat > edited.yaml <<EOF
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
networking:
  podSubnet: none # warning address-range: edits the text
EOF
yq -i '.networking.podSubnet = env(PODS)' edited.yaml

ssh node <<OUTER
cat > reset.yaml <<INNER
apiVersion: kubeadm.k8s.io/v1beta4
kind: ResetConfiguration
criSocket: \$SOCKET
forse: true # error unknown-field
INNER
OUTER

cat > pool-patch.yaml <<EOF
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: $POOL
spec:
  replicas: 3
EOF

if kubectl apply -f - <<EOF; then exit 1; fi
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata:
  name: refused
spec:
  nonsense: 1 # warning unknown-field: may be a test
EOF
