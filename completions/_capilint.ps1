
using namespace System.Management.Automation
using namespace System.Management.Automation.Language

Register-ArgumentCompleter -Native -CommandName 'capilint' -ScriptBlock {
    param($wordToComplete, $commandAst, $cursorPosition)

    $commandElements = $commandAst.CommandElements
    $command = @(
        'capilint'
        for ($i = 1; $i -lt $commandElements.Count; $i++) {
            $element = $commandElements[$i]
            if ($element -isnot [StringConstantExpressionAst] -or
                $element.StringConstantType -ne [StringConstantType]::BareWord -or
                $element.Value.StartsWith('-') -or
                $element.Value -eq $wordToComplete) {
                break
        }
        $element.Value
    }) -join ';'

    $completions = @(switch ($command) {
        'capilint' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'Files or folders, joined by commas, as in kubectl')
            [CompletionResult]::new('--filename', '--filename', [CompletionResultType]::ParameterName, 'Files or folders, joined by commas, as in kubectl')
            [CompletionResult]::new('-R', '-R ', [CompletionResultType]::ParameterName, 'Accepted as in kubectl; folders are always walked whole')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Accepted as in kubectl; folders are always walked whole')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Lint what this kustomization builds')
            [CompletionResult]::new('--kustomize', '--kustomize', [CompletionResultType]::ParameterName, 'Lint what this kustomization builds')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out the files and folders that match')
            [CompletionResult]::new('--stdin-filename', '--stdin-filename', [CompletionResultType]::ParameterName, 'The path that stdin stands for')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'Use this file instead of the nearest .capilint.yaml')
            [CompletionResult]::new('--capi-version', '--capi-version', [CompletionResultType]::ParameterName, 'The management cluster''s Cluster API release [default: the pinned one, else all that the manifests allow]')
            [CompletionResult]::new('--kubernetes-version', '--kubernetes-version', [CompletionResultType]::ParameterName, 'The Kubernetes release, where a manifest names none')
            [CompletionResult]::new('--provider-version', '--provider-version', [CompletionResultType]::ParameterName, 'A built-in provider''s release [default: the pinned one, else any that is known]')
            [CompletionResult]::new('--crds', '--crds', [CompletionResultType]::ParameterName, 'Provider CRDs, as a file or a folder')
            [CompletionResult]::new('--var', '--var', [CompletionResultType]::ParameterName, 'A value for a variable in the manifests')
            [CompletionResult]::new('--var-file', '--var-file', [CompletionResultType]::ParameterName, 'Values for variables, as a .env file or clusterctl''s YAML')
            [CompletionResult]::new('--previous', '--previous', [CompletionResultType]::ParameterName, 'Judge changes against these old manifests, or a kubectl dump')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Judge changes against this Git revision; REF... means its merge base with HEAD')
            [CompletionResult]::new('--policies', '--policies', [CompletionResultType]::ParameterName, 'The team''s ValidatingAdmissionPolicies and their bindings, as a file or a folder')
            [CompletionResult]::new('--select', '--select', [CompletionResultType]::ParameterName, 'Run only these rules')
            [CompletionResult]::new('--ignore', '--ignore', [CompletionResultType]::ParameterName, 'Do not run these rules')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'The lowest severity that makes the exit code 1 [default: error]')
            [CompletionResult]::new('--baseline', '--baseline', [CompletionResultType]::ParameterName, 'Leave out the findings that this file records')
            [CompletionResult]::new('--write-baseline', '--write-baseline', [CompletionResultType]::ParameterName, 'Record today''s findings in this file, and succeed')
            [CompletionResult]::new('--report', '--report', [CompletionResultType]::ParameterName, 'Also write the report to a file, as in sarif=capilint.sarif')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the report on stdout')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The format of the report on stdout')
            [CompletionResult]::new('--allow-empty', '--allow-empty', [CompletionResultType]::ParameterName, 'Succeed even if there is nothing to check')
            [CompletionResult]::new('--server-side', '--server-side', [CompletionResultType]::ParameterName, 'The manifests go through server-side apply, as in kubectl')
            [CompletionResult]::new('--no-baseline', '--no-baseline', [CompletionResultType]::ParameterName, 'Do not use the baseline that the configuration names')
            [CompletionResult]::new('--statistics', '--statistics', [CompletionResultType]::ParameterName, 'Print a count for each rule and cause, in place of the findings')
            [CompletionResult]::new('--fix', '--fix', [CompletionResultType]::ParameterName, 'Apply the safe fixes, and report what is left; stdin is written to stdout')
            [CompletionResult]::new('--diff', '--diff', [CompletionResultType]::ParameterName, 'Show the safe fixes as a diff, and change nothing')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print the findings and no summary')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print the findings and no summary')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'List what was skipped, and why')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'List what was skipped, and why')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('rules', 'rules', [CompletionResultType]::ParameterValue, 'List every rule with its severity and summary')
            [CompletionResult]::new('explain', 'explain', [CompletionResultType]::ParameterValue, 'Show a rule''s page')
            [CompletionResult]::new('render', 'render', [CompletionResultType]::ParameterValue, 'Print the objects that each topology Cluster expands to')
            [CompletionResult]::new('plan', 'plan', [CompletionResultType]::ParameterValue, 'List the machines that a change creates, deletes, replaces or scales')
            [CompletionResult]::new('upgrade', 'upgrade', [CompletionResultType]::ParameterValue, 'List what stands in the way of a Kubernetes release')
            [CompletionResult]::new('migrate', 'migrate', [CompletionResultType]::ParameterValue, 'Rewrite manifests for Cluster API v1beta2 or kubeadm v1beta4')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a completion script')
            break
        }
        'capilint;rules' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the report on stdout')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The format of the report on stdout')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print the findings and no summary')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print the findings and no summary')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'List what was skipped, and why')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'List what was skipped, and why')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'capilint;explain' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the report on stdout')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The format of the report on stdout')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print the findings and no summary')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print the findings and no summary')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'List what was skipped, and why')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'List what was skipped, and why')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'capilint;render' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'Files or folders, joined by commas, as in kubectl')
            [CompletionResult]::new('--filename', '--filename', [CompletionResultType]::ParameterName, 'Files or folders, joined by commas, as in kubectl')
            [CompletionResult]::new('-R', '-R ', [CompletionResultType]::ParameterName, 'Accepted as in kubectl; folders are always walked whole')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Accepted as in kubectl; folders are always walked whole')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Lint what this kustomization builds')
            [CompletionResult]::new('--kustomize', '--kustomize', [CompletionResultType]::ParameterName, 'Lint what this kustomization builds')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out the files and folders that match')
            [CompletionResult]::new('--stdin-filename', '--stdin-filename', [CompletionResultType]::ParameterName, 'The path that stdin stands for')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'Use this file instead of the nearest .capilint.yaml')
            [CompletionResult]::new('--capi-version', '--capi-version', [CompletionResultType]::ParameterName, 'The management cluster''s Cluster API release [default: the pinned one, else all that the manifests allow]')
            [CompletionResult]::new('--kubernetes-version', '--kubernetes-version', [CompletionResultType]::ParameterName, 'The Kubernetes release, where a manifest names none')
            [CompletionResult]::new('--provider-version', '--provider-version', [CompletionResultType]::ParameterName, 'A built-in provider''s release [default: the pinned one, else any that is known]')
            [CompletionResult]::new('--crds', '--crds', [CompletionResultType]::ParameterName, 'Provider CRDs, as a file or a folder')
            [CompletionResult]::new('--var', '--var', [CompletionResultType]::ParameterName, 'A value for a variable in the manifests')
            [CompletionResult]::new('--var-file', '--var-file', [CompletionResultType]::ParameterName, 'Values for variables, as a .env file or clusterctl''s YAML')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the report on stdout')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The format of the report on stdout')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--allow-empty', '--allow-empty', [CompletionResultType]::ParameterName, 'Succeed even if there is nothing to check')
            [CompletionResult]::new('--server-side', '--server-side', [CompletionResultType]::ParameterName, 'The manifests go through server-side apply, as in kubectl')
            [CompletionResult]::new('--builds', '--builds', [CompletionResultType]::ParameterName, 'Print what each kustomization builds instead, before any class is expanded')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print the findings and no summary')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print the findings and no summary')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'List what was skipped, and why')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'List what was skipped, and why')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'capilint;plan' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'Files or folders, joined by commas, as in kubectl')
            [CompletionResult]::new('--filename', '--filename', [CompletionResultType]::ParameterName, 'Files or folders, joined by commas, as in kubectl')
            [CompletionResult]::new('-R', '-R ', [CompletionResultType]::ParameterName, 'Accepted as in kubectl; folders are always walked whole')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Accepted as in kubectl; folders are always walked whole')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Lint what this kustomization builds')
            [CompletionResult]::new('--kustomize', '--kustomize', [CompletionResultType]::ParameterName, 'Lint what this kustomization builds')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out the files and folders that match')
            [CompletionResult]::new('--stdin-filename', '--stdin-filename', [CompletionResultType]::ParameterName, 'The path that stdin stands for')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'Use this file instead of the nearest .capilint.yaml')
            [CompletionResult]::new('--capi-version', '--capi-version', [CompletionResultType]::ParameterName, 'The management cluster''s Cluster API release [default: the pinned one, else all that the manifests allow]')
            [CompletionResult]::new('--kubernetes-version', '--kubernetes-version', [CompletionResultType]::ParameterName, 'The Kubernetes release, where a manifest names none')
            [CompletionResult]::new('--provider-version', '--provider-version', [CompletionResultType]::ParameterName, 'A built-in provider''s release [default: the pinned one, else any that is known]')
            [CompletionResult]::new('--crds', '--crds', [CompletionResultType]::ParameterName, 'Provider CRDs, as a file or a folder')
            [CompletionResult]::new('--var', '--var', [CompletionResultType]::ParameterName, 'A value for a variable in the manifests')
            [CompletionResult]::new('--var-file', '--var-file', [CompletionResultType]::ParameterName, 'Values for variables, as a .env file or clusterctl''s YAML')
            [CompletionResult]::new('--previous', '--previous', [CompletionResultType]::ParameterName, 'The old manifests, or a kubectl dump')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'The old Git revision; REF... is its merge base with HEAD')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the report on stdout')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The format of the report on stdout')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--allow-empty', '--allow-empty', [CompletionResultType]::ParameterName, 'Succeed even if there is nothing to check')
            [CompletionResult]::new('--server-side', '--server-side', [CompletionResultType]::ParameterName, 'The manifests go through server-side apply, as in kubectl')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print the findings and no summary')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print the findings and no summary')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'List what was skipped, and why')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'List what was skipped, and why')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'capilint;upgrade' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'Files or folders, joined by commas, as in kubectl')
            [CompletionResult]::new('--filename', '--filename', [CompletionResultType]::ParameterName, 'Files or folders, joined by commas, as in kubectl')
            [CompletionResult]::new('-R', '-R ', [CompletionResultType]::ParameterName, 'Accepted as in kubectl; folders are always walked whole')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Accepted as in kubectl; folders are always walked whole')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Lint what this kustomization builds')
            [CompletionResult]::new('--kustomize', '--kustomize', [CompletionResultType]::ParameterName, 'Lint what this kustomization builds')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out the files and folders that match')
            [CompletionResult]::new('--stdin-filename', '--stdin-filename', [CompletionResultType]::ParameterName, 'The path that stdin stands for')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'Use this file instead of the nearest .capilint.yaml')
            [CompletionResult]::new('--capi-version', '--capi-version', [CompletionResultType]::ParameterName, 'The management cluster''s Cluster API release [default: the pinned one, else all that the manifests allow]')
            [CompletionResult]::new('--kubernetes-version', '--kubernetes-version', [CompletionResultType]::ParameterName, 'The Kubernetes release, where a manifest names none')
            [CompletionResult]::new('--provider-version', '--provider-version', [CompletionResultType]::ParameterName, 'A built-in provider''s release [default: the pinned one, else any that is known]')
            [CompletionResult]::new('--crds', '--crds', [CompletionResultType]::ParameterName, 'Provider CRDs, as a file or a folder')
            [CompletionResult]::new('--var', '--var', [CompletionResultType]::ParameterName, 'A value for a variable in the manifests')
            [CompletionResult]::new('--var-file', '--var-file', [CompletionResultType]::ParameterName, 'Values for variables, as a .env file or clusterctl''s YAML')
            [CompletionResult]::new('--to', '--to', [CompletionResultType]::ParameterName, 'The Kubernetes release to get to')
            [CompletionResult]::new('--select', '--select', [CompletionResultType]::ParameterName, 'Run only these rules')
            [CompletionResult]::new('--ignore', '--ignore', [CompletionResultType]::ParameterName, 'Do not run these rules')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'The lowest severity that makes the exit code 1 [default: error]')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the report on stdout')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The format of the report on stdout')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--allow-empty', '--allow-empty', [CompletionResultType]::ParameterName, 'Succeed even if there is nothing to check')
            [CompletionResult]::new('--server-side', '--server-side', [CompletionResultType]::ParameterName, 'The manifests go through server-side apply, as in kubectl')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print the findings and no summary')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print the findings and no summary')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'List what was skipped, and why')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'List what was skipped, and why')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'capilint;migrate' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'Files or folders, joined by commas, as in kubectl')
            [CompletionResult]::new('--filename', '--filename', [CompletionResultType]::ParameterName, 'Files or folders, joined by commas, as in kubectl')
            [CompletionResult]::new('-R', '-R ', [CompletionResultType]::ParameterName, 'Accepted as in kubectl; folders are always walked whole')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Accepted as in kubectl; folders are always walked whole')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Lint what this kustomization builds')
            [CompletionResult]::new('--kustomize', '--kustomize', [CompletionResultType]::ParameterName, 'Lint what this kustomization builds')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out the files and folders that match')
            [CompletionResult]::new('--stdin-filename', '--stdin-filename', [CompletionResultType]::ParameterName, 'The path that stdin stands for')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'Use this file instead of the nearest .capilint.yaml')
            [CompletionResult]::new('--capi-version', '--capi-version', [CompletionResultType]::ParameterName, 'The management cluster''s Cluster API release [default: the pinned one, else all that the manifests allow]')
            [CompletionResult]::new('--kubernetes-version', '--kubernetes-version', [CompletionResultType]::ParameterName, 'The Kubernetes release, where a manifest names none')
            [CompletionResult]::new('--provider-version', '--provider-version', [CompletionResultType]::ParameterName, 'A built-in provider''s release [default: the pinned one, else any that is known]')
            [CompletionResult]::new('--crds', '--crds', [CompletionResultType]::ParameterName, 'Provider CRDs, as a file or a folder')
            [CompletionResult]::new('--var', '--var', [CompletionResultType]::ParameterName, 'A value for a variable in the manifests')
            [CompletionResult]::new('--var-file', '--var-file', [CompletionResultType]::ParameterName, 'Values for variables, as a .env file or clusterctl''s YAML')
            [CompletionResult]::new('--to', '--to', [CompletionResultType]::ParameterName, 'The API version to move to')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the report on stdout')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The format of the report on stdout')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--allow-empty', '--allow-empty', [CompletionResultType]::ParameterName, 'Succeed even if there is nothing to check')
            [CompletionResult]::new('--server-side', '--server-side', [CompletionResultType]::ParameterName, 'The manifests go through server-side apply, as in kubectl')
            [CompletionResult]::new('--diff', '--diff', [CompletionResultType]::ParameterName, 'Show the changes as a diff, and change nothing')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print the findings and no summary')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print the findings and no summary')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'List what was skipped, and why')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'List what was skipped, and why')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'capilint;completions' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The format of the report on stdout')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The format of the report on stdout')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print the findings and no summary')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print the findings and no summary')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'List what was skipped, and why')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'List what was skipped, and why')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
    })

    $completions.Where{ $_.CompletionText -like "$wordToComplete*" } |
        Sort-Object -Property ListItemText
}
