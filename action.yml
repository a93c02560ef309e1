name: capilint
description: Lint Cluster API and kubeadm manifests, and annotate the pull request
inputs:
  args:
    description: Paths and options for capilint, separated by whitespace
    default: .
  base:
    description: A Git revision to judge changes against; the checkout must hold it
    default: ""
  sarif-file:
    description: Where to also write a SARIF report
    default: ""
runs:
  using: composite
  steps:
    - name: Build capilint, unless it is installed
      shell: bash
      run: |
        command -v capilint || cargo install --locked --path "$GITHUB_ACTION_PATH"
    - name: Lint
      shell: bash
      # Inputs go through the environment, so that the shell never reads them as code.
      env:
        ARGS: ${{ inputs.args }}
        BASE: ${{ inputs.base }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        read -r -a arguments <<< "${ARGS//$'\n'/ }"
        if [ -n "$BASE" ]; then arguments+=("--base=$BASE"); fi
        if [ -n "$SARIF_FILE" ]; then arguments+=("--report=sarif=$SARIF_FILE"); fi
        capilint --format github "${arguments[@]}" < /dev/null
