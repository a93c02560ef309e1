resource "local_file" "reset" {
  content = <<-YAML
    apiVersion: kubeadm.k8s.io/v1beta4
    kind: ResetConfiguration
    criSocket: ${var.socket}
    forse: true # error unknown-field
  YAML
}
