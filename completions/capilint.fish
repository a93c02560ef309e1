# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_capilint_global_optspecs
    string join \n f/filename= R/recursive= k/kustomize= helm= values= set= set-string= release-name= namespace= charts= exclude= stdin-filename= allow-empty config= capi-version= kubernetes-version= provider-version= server-side crds= var= var-file= previous= base= hook policies= select= ignore= fail-on= baseline= write-baseline= no-baseline statistics fix diff report= color= q/quiet v/verbose o/format= h/help V/version
end

function __fish_capilint_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_capilint_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_capilint_using_subcommand
    set -l cmd (__fish_capilint_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c capilint -n "__fish_capilint_needs_command" -s f -l filename -d 'Files or folders, joined by commas, as in kubectl' -r -F
complete -c capilint -n "__fish_capilint_needs_command" -s R -l recursive -d 'Accepted as in kubectl; folders are always walked whole' -r -f -a "true\t''
false\t''"
complete -c capilint -n "__fish_capilint_needs_command" -s k -l kustomize -d 'Lint what this kustomization builds' -r -f -a "(__fish_complete_directories)"
complete -c capilint -n "__fish_capilint_needs_command" -l helm -d 'Lint one release of this chart, a folder or an archive' -r -F
complete -c capilint -n "__fish_capilint_needs_command" -l values -d 'A file of values for --helm' -r -F
complete -c capilint -n "__fish_capilint_needs_command" -l set -d 'Values for --helm, as in Helm' -r
complete -c capilint -n "__fish_capilint_needs_command" -l set-string -d 'The same, but each stays a string' -r
complete -c capilint -n "__fish_capilint_needs_command" -l release-name -d 'The name of the release of --helm [default: release-name]' -r
complete -c capilint -n "__fish_capilint_needs_command" -l namespace -d 'Its namespace [default: default]' -r
complete -c capilint -n "__fish_capilint_needs_command" -l charts -d 'Charts that come from a registry: a chart, or a folder of them as `helm pull` writes them' -r -F
complete -c capilint -n "__fish_capilint_needs_command" -l exclude -d 'Leave out the files and folders that match' -r
complete -c capilint -n "__fish_capilint_needs_command" -l stdin-filename -d 'The path that stdin stands for' -r -F
complete -c capilint -n "__fish_capilint_needs_command" -l config -d 'Use this file instead of the nearest .capilint.yaml' -r -F
complete -c capilint -n "__fish_capilint_needs_command" -l capi-version -d 'The management cluster\'s Cluster API release [default: the pinned one, else all that the manifests allow]' -r
complete -c capilint -n "__fish_capilint_needs_command" -l kubernetes-version -d 'The Kubernetes release, where a manifest names none' -r
complete -c capilint -n "__fish_capilint_needs_command" -l provider-version -d 'A built-in provider\'s release [default: the pinned one, else any that is known]' -r
complete -c capilint -n "__fish_capilint_needs_command" -l crds -d 'Provider CRDs, as a file or a folder' -r -F
complete -c capilint -n "__fish_capilint_needs_command" -l var -d 'A value for a variable in the manifests' -r
complete -c capilint -n "__fish_capilint_needs_command" -l var-file -d 'Values for variables, as a .env file or clusterctl\'s YAML' -r -F
complete -c capilint -n "__fish_capilint_needs_command" -l previous -d 'Judge changes against these old manifests, or a kubectl dump' -r -F
complete -c capilint -n "__fish_capilint_needs_command" -l base -d 'Judge changes against this Git revision; REF... means its merge base with HEAD' -r
complete -c capilint -n "__fish_capilint_needs_command" -l policies -d 'The team\'s ValidatingAdmissionPolicies and their bindings, as a file or a folder' -r -F
complete -c capilint -n "__fish_capilint_needs_command" -l select -d 'Run only these rules' -r
complete -c capilint -n "__fish_capilint_needs_command" -l ignore -d 'Do not run these rules' -r
complete -c capilint -n "__fish_capilint_needs_command" -l fail-on -d 'The lowest severity that makes the exit code 1 [default: error]' -r -f -a "error\t''
warning\t''
never\t''"
complete -c capilint -n "__fish_capilint_needs_command" -l baseline -d 'Leave out the findings that this file records' -r -F
complete -c capilint -n "__fish_capilint_needs_command" -l write-baseline -d 'Record today\'s findings in this file, and succeed' -r -F
complete -c capilint -n "__fish_capilint_needs_command" -l report -d 'Also write the report to a file, as in sarif=capilint.sarif' -r
complete -c capilint -n "__fish_capilint_needs_command" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c capilint -n "__fish_capilint_needs_command" -s o -l format -d 'The format of the report on stdout' -r -f -a "text\t'Each finding with its source lines'
short\t'One line for each finding'
json\t'The JSON report'
sarif\t'SARIF 2.1.0, for GitHub code scanning'
github\t'GitHub Actions annotations'
gitlab\t'GitLab Code Quality'
junit\t'JUnit XML'"
complete -c capilint -n "__fish_capilint_needs_command" -l allow-empty -d 'Succeed even if there is nothing to check'
complete -c capilint -n "__fish_capilint_needs_command" -l server-side -d 'The manifests go through server-side apply, as in kubectl'
complete -c capilint -n "__fish_capilint_needs_command" -l hook -d 'For pre-commit: also take in what the commit deletes, and its variable files; PATH may be left out'
complete -c capilint -n "__fish_capilint_needs_command" -l no-baseline -d 'Do not use the baseline that the configuration names'
complete -c capilint -n "__fish_capilint_needs_command" -l statistics -d 'Print a count for each rule and cause, in place of the findings'
complete -c capilint -n "__fish_capilint_needs_command" -l fix -d 'Apply the safe fixes, and report what is left; stdin is written to stdout'
complete -c capilint -n "__fish_capilint_needs_command" -l diff -d 'Show the safe fixes as a diff, and change nothing'
complete -c capilint -n "__fish_capilint_needs_command" -s q -l quiet -d 'Print the findings and no summary'
complete -c capilint -n "__fish_capilint_needs_command" -s v -l verbose -d 'List what was skipped, and why'
complete -c capilint -n "__fish_capilint_needs_command" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c capilint -n "__fish_capilint_needs_command" -s V -l version -d 'Print version'
complete -c capilint -n "__fish_capilint_needs_command" -a "rules" -d 'List every rule with its severity and summary'
complete -c capilint -n "__fish_capilint_needs_command" -a "explain" -d 'Show a rule\'s page'
complete -c capilint -n "__fish_capilint_needs_command" -a "render" -d 'Print the objects that each topology Cluster expands to'
complete -c capilint -n "__fish_capilint_needs_command" -a "plan" -d 'List the machines that a change creates, deletes, replaces or scales'
complete -c capilint -n "__fish_capilint_needs_command" -a "get" -d 'List what the repository applies'
complete -c capilint -n "__fish_capilint_needs_command" -a "upgrade" -d 'List what stands in the way of a release of Kubernetes, Cluster API or a provider'
complete -c capilint -n "__fish_capilint_needs_command" -a "migrate" -d 'Rewrite manifests for Cluster API v1beta2 or kubeadm v1beta4'
complete -c capilint -n "__fish_capilint_needs_command" -a "lsp" -d 'Serve an editor, over the Language Server Protocol on stdin and stdout'
complete -c capilint -n "__fish_capilint_needs_command" -a "completions" -d 'Print a completion script'
complete -c capilint -n "__fish_capilint_using_subcommand rules" -s o -l format -d 'The format of the report on stdout' -r -f -a "text\t'Each finding with its source lines'
short\t'One line for each finding'
json\t'The JSON report'"
complete -c capilint -n "__fish_capilint_using_subcommand rules" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c capilint -n "__fish_capilint_using_subcommand rules" -s q -l quiet -d 'Print the findings and no summary'
complete -c capilint -n "__fish_capilint_using_subcommand rules" -s v -l verbose -d 'List what was skipped, and why'
complete -c capilint -n "__fish_capilint_using_subcommand rules" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c capilint -n "__fish_capilint_using_subcommand explain" -s o -l format -d 'The format of the report on stdout' -r -f -a "text\t'Each finding with its source lines'"
complete -c capilint -n "__fish_capilint_using_subcommand explain" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c capilint -n "__fish_capilint_using_subcommand explain" -s q -l quiet -d 'Print the findings and no summary'
complete -c capilint -n "__fish_capilint_using_subcommand explain" -s v -l verbose -d 'List what was skipped, and why'
complete -c capilint -n "__fish_capilint_using_subcommand explain" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c capilint -n "__fish_capilint_using_subcommand render" -s f -l filename -d 'Files or folders, joined by commas, as in kubectl' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand render" -s R -l recursive -d 'Accepted as in kubectl; folders are always walked whole' -r -f -a "true\t''
false\t''"
complete -c capilint -n "__fish_capilint_using_subcommand render" -s k -l kustomize -d 'Lint what this kustomization builds' -r -f -a "(__fish_complete_directories)"
complete -c capilint -n "__fish_capilint_using_subcommand render" -l helm -d 'Lint one release of this chart, a folder or an archive' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand render" -l values -d 'A file of values for --helm' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand render" -l set -d 'Values for --helm, as in Helm' -r
complete -c capilint -n "__fish_capilint_using_subcommand render" -l set-string -d 'The same, but each stays a string' -r
complete -c capilint -n "__fish_capilint_using_subcommand render" -l release-name -d 'The name of the release of --helm [default: release-name]' -r
complete -c capilint -n "__fish_capilint_using_subcommand render" -l namespace -d 'Its namespace [default: default]' -r
complete -c capilint -n "__fish_capilint_using_subcommand render" -l charts -d 'Charts that come from a registry: a chart, or a folder of them as `helm pull` writes them' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand render" -l exclude -d 'Leave out the files and folders that match' -r
complete -c capilint -n "__fish_capilint_using_subcommand render" -l stdin-filename -d 'The path that stdin stands for' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand render" -l config -d 'Use this file instead of the nearest .capilint.yaml' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand render" -l capi-version -d 'The management cluster\'s Cluster API release [default: the pinned one, else all that the manifests allow]' -r
complete -c capilint -n "__fish_capilint_using_subcommand render" -l kubernetes-version -d 'The Kubernetes release, where a manifest names none' -r
complete -c capilint -n "__fish_capilint_using_subcommand render" -l provider-version -d 'A built-in provider\'s release [default: the pinned one, else any that is known]' -r
complete -c capilint -n "__fish_capilint_using_subcommand render" -l crds -d 'Provider CRDs, as a file or a folder' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand render" -l var -d 'A value for a variable in the manifests' -r
complete -c capilint -n "__fish_capilint_using_subcommand render" -l var-file -d 'Values for variables, as a .env file or clusterctl\'s YAML' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand render" -s o -l format -d 'The format of the report on stdout' -r -f -a "text\t'Each finding with its source lines'"
complete -c capilint -n "__fish_capilint_using_subcommand render" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c capilint -n "__fish_capilint_using_subcommand render" -l allow-empty -d 'Succeed even if there is nothing to check'
complete -c capilint -n "__fish_capilint_using_subcommand render" -l server-side -d 'The manifests go through server-side apply, as in kubectl'
complete -c capilint -n "__fish_capilint_using_subcommand render" -l builds -d 'Print what each kustomization builds instead, before any class is expanded'
complete -c capilint -n "__fish_capilint_using_subcommand render" -s q -l quiet -d 'Print the findings and no summary'
complete -c capilint -n "__fish_capilint_using_subcommand render" -s v -l verbose -d 'List what was skipped, and why'
complete -c capilint -n "__fish_capilint_using_subcommand render" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c capilint -n "__fish_capilint_using_subcommand plan" -s f -l filename -d 'Files or folders, joined by commas, as in kubectl' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand plan" -s R -l recursive -d 'Accepted as in kubectl; folders are always walked whole' -r -f -a "true\t''
false\t''"
complete -c capilint -n "__fish_capilint_using_subcommand plan" -s k -l kustomize -d 'Lint what this kustomization builds' -r -f -a "(__fish_complete_directories)"
complete -c capilint -n "__fish_capilint_using_subcommand plan" -l helm -d 'Lint one release of this chart, a folder or an archive' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand plan" -l values -d 'A file of values for --helm' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand plan" -l set -d 'Values for --helm, as in Helm' -r
complete -c capilint -n "__fish_capilint_using_subcommand plan" -l set-string -d 'The same, but each stays a string' -r
complete -c capilint -n "__fish_capilint_using_subcommand plan" -l release-name -d 'The name of the release of --helm [default: release-name]' -r
complete -c capilint -n "__fish_capilint_using_subcommand plan" -l namespace -d 'Its namespace [default: default]' -r
complete -c capilint -n "__fish_capilint_using_subcommand plan" -l charts -d 'Charts that come from a registry: a chart, or a folder of them as `helm pull` writes them' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand plan" -l exclude -d 'Leave out the files and folders that match' -r
complete -c capilint -n "__fish_capilint_using_subcommand plan" -l stdin-filename -d 'The path that stdin stands for' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand plan" -l config -d 'Use this file instead of the nearest .capilint.yaml' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand plan" -l capi-version -d 'The management cluster\'s Cluster API release [default: the pinned one, else all that the manifests allow]' -r
complete -c capilint -n "__fish_capilint_using_subcommand plan" -l kubernetes-version -d 'The Kubernetes release, where a manifest names none' -r
complete -c capilint -n "__fish_capilint_using_subcommand plan" -l provider-version -d 'A built-in provider\'s release [default: the pinned one, else any that is known]' -r
complete -c capilint -n "__fish_capilint_using_subcommand plan" -l crds -d 'Provider CRDs, as a file or a folder' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand plan" -l var -d 'A value for a variable in the manifests' -r
complete -c capilint -n "__fish_capilint_using_subcommand plan" -l var-file -d 'Values for variables, as a .env file or clusterctl\'s YAML' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand plan" -l previous -d 'The old manifests, or a kubectl dump' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand plan" -l base -d 'The old Git revision; REF... is its merge base with HEAD' -r
complete -c capilint -n "__fish_capilint_using_subcommand plan" -s o -l format -d 'The format of the report on stdout' -r -f -a "text\t'Each finding with its source lines'
markdown\t'A pull request comment'
json\t'The JSON report'"
complete -c capilint -n "__fish_capilint_using_subcommand plan" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c capilint -n "__fish_capilint_using_subcommand plan" -l allow-empty -d 'Succeed even if there is nothing to check'
complete -c capilint -n "__fish_capilint_using_subcommand plan" -l server-side -d 'The manifests go through server-side apply, as in kubectl'
complete -c capilint -n "__fish_capilint_using_subcommand plan" -s q -l quiet -d 'Print the findings and no summary'
complete -c capilint -n "__fish_capilint_using_subcommand plan" -s v -l verbose -d 'List what was skipped, and why'
complete -c capilint -n "__fish_capilint_using_subcommand plan" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c capilint -n "__fish_capilint_using_subcommand get" -s f -l filename -d 'Files or folders, joined by commas, as in kubectl' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand get" -s R -l recursive -d 'Accepted as in kubectl; folders are always walked whole' -r -f -a "true\t''
false\t''"
complete -c capilint -n "__fish_capilint_using_subcommand get" -s k -l kustomize -d 'Lint what this kustomization builds' -r -f -a "(__fish_complete_directories)"
complete -c capilint -n "__fish_capilint_using_subcommand get" -l helm -d 'Lint one release of this chart, a folder or an archive' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand get" -l values -d 'A file of values for --helm' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand get" -l set -d 'Values for --helm, as in Helm' -r
complete -c capilint -n "__fish_capilint_using_subcommand get" -l set-string -d 'The same, but each stays a string' -r
complete -c capilint -n "__fish_capilint_using_subcommand get" -l release-name -d 'The name of the release of --helm [default: release-name]' -r
complete -c capilint -n "__fish_capilint_using_subcommand get" -l namespace -d 'Its namespace [default: default]' -r
complete -c capilint -n "__fish_capilint_using_subcommand get" -l charts -d 'Charts that come from a registry: a chart, or a folder of them as `helm pull` writes them' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand get" -l exclude -d 'Leave out the files and folders that match' -r
complete -c capilint -n "__fish_capilint_using_subcommand get" -l stdin-filename -d 'The path that stdin stands for' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand get" -l config -d 'Use this file instead of the nearest .capilint.yaml' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand get" -l capi-version -d 'The management cluster\'s Cluster API release [default: the pinned one, else all that the manifests allow]' -r
complete -c capilint -n "__fish_capilint_using_subcommand get" -l kubernetes-version -d 'The Kubernetes release, where a manifest names none' -r
complete -c capilint -n "__fish_capilint_using_subcommand get" -l provider-version -d 'A built-in provider\'s release [default: the pinned one, else any that is known]' -r
complete -c capilint -n "__fish_capilint_using_subcommand get" -l crds -d 'Provider CRDs, as a file or a folder' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand get" -l var -d 'A value for a variable in the manifests' -r
complete -c capilint -n "__fish_capilint_using_subcommand get" -l var-file -d 'Values for variables, as a .env file or clusterctl\'s YAML' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand get" -s o -l format -d 'The format of the report on stdout' -r -f -a "text\t'Each finding with its source lines'
markdown\t'A pull request comment'
json\t'The JSON report'"
complete -c capilint -n "__fish_capilint_using_subcommand get" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c capilint -n "__fish_capilint_using_subcommand get" -l allow-empty -d 'Succeed even if there is nothing to check'
complete -c capilint -n "__fish_capilint_using_subcommand get" -l server-side -d 'The manifests go through server-side apply, as in kubectl'
complete -c capilint -n "__fish_capilint_using_subcommand get" -s q -l quiet -d 'Print the findings and no summary'
complete -c capilint -n "__fish_capilint_using_subcommand get" -s v -l verbose -d 'List what was skipped, and why'
complete -c capilint -n "__fish_capilint_using_subcommand get" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -s f -l filename -d 'Files or folders, joined by commas, as in kubectl' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -s R -l recursive -d 'Accepted as in kubectl; folders are always walked whole' -r -f -a "true\t''
false\t''"
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -s k -l kustomize -d 'Lint what this kustomization builds' -r -f -a "(__fish_complete_directories)"
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l helm -d 'Lint one release of this chart, a folder or an archive' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l values -d 'A file of values for --helm' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l set -d 'Values for --helm, as in Helm' -r
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l set-string -d 'The same, but each stays a string' -r
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l release-name -d 'The name of the release of --helm [default: release-name]' -r
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l namespace -d 'Its namespace [default: default]' -r
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l charts -d 'Charts that come from a registry: a chart, or a folder of them as `helm pull` writes them' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l exclude -d 'Leave out the files and folders that match' -r
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l stdin-filename -d 'The path that stdin stands for' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l config -d 'Use this file instead of the nearest .capilint.yaml' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l capi-version -d 'The management cluster\'s Cluster API release [default: the pinned one, else all that the manifests allow]' -r
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l kubernetes-version -d 'The Kubernetes release, where a manifest names none' -r
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l provider-version -d 'A built-in provider\'s release [default: the pinned one, else any that is known]' -r
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l crds -d 'Provider CRDs, as a file or a folder' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l var -d 'A value for a variable in the manifests' -r
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l var-file -d 'Values for variables, as a .env file or clusterctl\'s YAML' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l to -d 'The release to get to: 1.N of Kubernetes, cluster-api:1.N, or a provider\'s such as aws:2.11' -r
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l select -d 'Run only these rules' -r
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l ignore -d 'Do not run these rules' -r
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l fail-on -d 'The lowest severity that makes the exit code 1 [default: error]' -r -f -a "error\t''
warning\t''
never\t''"
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -s o -l format -d 'The format of the report on stdout' -r -f -a "text\t'Each finding with its source lines'
short\t'One line for each finding'
json\t'The JSON report'
sarif\t'SARIF 2.1.0, for GitHub code scanning'
github\t'GitHub Actions annotations'
gitlab\t'GitLab Code Quality'
junit\t'JUnit XML'"
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l allow-empty -d 'Succeed even if there is nothing to check'
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -l server-side -d 'The manifests go through server-side apply, as in kubectl'
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -s q -l quiet -d 'Print the findings and no summary'
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -s v -l verbose -d 'List what was skipped, and why'
complete -c capilint -n "__fish_capilint_using_subcommand upgrade" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -s f -l filename -d 'Files or folders, joined by commas, as in kubectl' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -s R -l recursive -d 'Accepted as in kubectl; folders are always walked whole' -r -f -a "true\t''
false\t''"
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -s k -l kustomize -d 'Lint what this kustomization builds' -r -f -a "(__fish_complete_directories)"
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -l helm -d 'Lint one release of this chart, a folder or an archive' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -l values -d 'A file of values for --helm' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -l set -d 'Values for --helm, as in Helm' -r
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -l set-string -d 'The same, but each stays a string' -r
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -l release-name -d 'The name of the release of --helm [default: release-name]' -r
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -l namespace -d 'Its namespace [default: default]' -r
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -l charts -d 'Charts that come from a registry: a chart, or a folder of them as `helm pull` writes them' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -l exclude -d 'Leave out the files and folders that match' -r
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -l stdin-filename -d 'The path that stdin stands for' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -l config -d 'Use this file instead of the nearest .capilint.yaml' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -l capi-version -d 'The management cluster\'s Cluster API release [default: the pinned one, else all that the manifests allow]' -r
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -l kubernetes-version -d 'The Kubernetes release, where a manifest names none' -r
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -l provider-version -d 'A built-in provider\'s release [default: the pinned one, else any that is known]' -r
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -l crds -d 'Provider CRDs, as a file or a folder' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -l var -d 'A value for a variable in the manifests' -r
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -l var-file -d 'Values for variables, as a .env file or clusterctl\'s YAML' -r -F
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -l to -d 'The API version to move to' -r -f -a "v1beta2\t'Cluster API\'s objects, from v1beta1'
v1beta4\t'Plain kubeadm files, from v1beta3'"
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -s o -l format -d 'The format of the report on stdout' -r -f -a "text\t'Each finding with its source lines'
short\t'One line for each finding'
json\t'The JSON report'"
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -l allow-empty -d 'Succeed even if there is nothing to check'
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -l server-side -d 'The manifests go through server-side apply, as in kubectl'
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -l diff -d 'Show the changes as a diff, and change nothing'
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -s q -l quiet -d 'Print the findings and no summary'
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -s v -l verbose -d 'List what was skipped, and why'
complete -c capilint -n "__fish_capilint_using_subcommand migrate" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c capilint -n "__fish_capilint_using_subcommand lsp" -s o -l format -d 'The format of the report on stdout' -r -f -a "text\t'Each finding with its source lines'"
complete -c capilint -n "__fish_capilint_using_subcommand lsp" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c capilint -n "__fish_capilint_using_subcommand lsp" -l stdio -d 'Accepted, since some editors pass it'
complete -c capilint -n "__fish_capilint_using_subcommand lsp" -s q -l quiet -d 'Print the findings and no summary'
complete -c capilint -n "__fish_capilint_using_subcommand lsp" -s v -l verbose -d 'List what was skipped, and why'
complete -c capilint -n "__fish_capilint_using_subcommand lsp" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c capilint -n "__fish_capilint_using_subcommand completions" -s o -l format -d 'The format of the report on stdout' -r -f -a "text\t'Each finding with its source lines'"
complete -c capilint -n "__fish_capilint_using_subcommand completions" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c capilint -n "__fish_capilint_using_subcommand completions" -s q -l quiet -d 'Print the findings and no summary'
complete -c capilint -n "__fish_capilint_using_subcommand completions" -s v -l verbose -d 'List what was skipped, and why'
complete -c capilint -n "__fish_capilint_using_subcommand completions" -s h -l help -d 'Print help (see more with \'--help\')'
