apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
{% if name is defined %}
clustername: {{ name }} # error unknown-field
{% endif %}
