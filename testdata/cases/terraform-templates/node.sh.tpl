#!/bin/sh
cat > /etc/reset.yaml <<EOF
apiVersion: kubeadm.k8s.io/v1beta4
kind: ResetConfiguration
criSocket: $${SOCKET}
%{ if force }forse: true%{ endif } # error unknown-field
EOF
