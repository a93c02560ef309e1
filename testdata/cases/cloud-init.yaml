apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: files
spec:
  template:
    spec:
      users:
        - name: deploy
      files:
        - path: /etc/node-name
          encoding: base64
          content: e3sgbG9jYWxfaG9zdG5hbWUgfX0K # warning cloud-init: before it decodes
        - path: /home/deploy/.profile
          owner: deploy:deploy # warning cloud-init: before it creates users
          content: umask 077
