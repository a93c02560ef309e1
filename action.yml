name: capilint
description: Lint Cluster API and kubeadm manifests, annotate the pull request, and say which machines it touches
inputs:
  args:
    description: Paths and options for capilint, separated by whitespace
    default: .
  base:
    description: A Git revision to compare with, such as `origin/main...` for the merge base; the checkout must hold it
    default: ""
  plan-args:
    description: Paths and options for `capilint plan`, where `args` has options that only the linter takes
    default: ""
  sarif-file:
    description: Where to also write a SARIF report
    default: ""
runs:
  using: composite
  # Inputs go through the environment, so that the shell never reads them as code.
  steps:
    - name: Install capilint, unless it is installed
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: |
        if ! command -v capilint; then
          bash "$GITHUB_ACTION_PATH/scripts/install_for_action.sh" \
            "$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download" "$ACTION_REF" "$RUNNER_TEMP/capilint"
          echo "$RUNNER_TEMP/capilint/bin" >> "$GITHUB_PATH"
        fi
    - name: Write the plan to the job summary
      if: inputs.base != ''
      shell: bash
      env:
        ARGS: ${{ inputs.plan-args || inputs.args }}
        BASE: ${{ inputs.base }}
      # The next step reports what is wrong with the files, and decides the job.
      run: |
        read -r -a arguments <<< "${ARGS//$'\n'/ }"
        capilint plan --format markdown "--base=$BASE" "${arguments[@]}" < /dev/null >> "$GITHUB_STEP_SUMMARY" ||
          echo "::warning title=capilint::The plan is missing or incomplete; this step's log says why."
    - name: Lint
      shell: bash
      env:
        ARGS: ${{ inputs.args }}
        BASE: ${{ inputs.base }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        read -r -a arguments <<< "${ARGS//$'\n'/ }"
        if [ -n "$BASE" ]; then arguments+=("--base=$BASE"); fi
        if [ -n "$SARIF_FILE" ]; then arguments+=("--report=sarif=$SARIF_FILE"); fi
        capilint --format github "${arguments[@]}" < /dev/null
