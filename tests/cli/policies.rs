//! House rules: ValidatingAdmissionPolicies, from the flag and from the configuration.

use crate::sandbox::{Sandbox, edited, findings_in, healthy};

const CONTROL_PLANE: &str = "\
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: east, namespace: fleet}
spec:
  replicas: 1
  version: v1.33.4
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: east}
";
const THREE: &str = "object.spec.replicas >= 3";

/// The policy `house`, on control planes in v1beta2.
fn policy(expressions: &[&str]) -> String {
    let mut text = "\
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: house}
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: [controlplane.cluster.x-k8s.io]
        apiVersions: [v1beta2]
        operations: [CREATE, UPDATE]
        resources: [kubeadmcontrolplanes]
  validations:
"
    .to_owned();
    for expression in expressions {
        text += &format!("    - expression: \"{expression}\"\n");
    }
    text
}

fn binding(settings: &str) -> String {
    format!(
        "---\napiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingAdmissionPolicyBinding\n\
        metadata: {{name: house}}\nspec: {{policyName: house, {settings}}}\n"
    )
}

fn configured(policy: &str) -> Sandbox {
    let sandbox = Sandbox::with(".capilint.yaml", "policies: [rules]\n");
    sandbox.write("rules/house.yaml", policy);
    sandbox
}

/// Each finding as `file:line severity rule path`.
fn places(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let report = sandbox.report(arguments);
    let place = |finding: &serde_json::Value| {
        let [file, severity, rule, path] =
            ["file", "severity", "rule", "path"].map(|key| finding[key].as_str().unwrap_or("-"));
        format!("{file}:{} {severity} {rule} {path}", finding["line"])
    };
    findings_in(&report).iter().map(place).collect()
}

#[test]
fn a_policy_sees_what_an_overlay_builds() {
    let sandbox = configured(&policy(&[THREE]));
    let overlay = |replicas| {
        format!(
            "resources: [../base]\npatches:\n- target: {{kind: KubeadmControlPlane}}\n  patch: |\n    - op: replace\n      path: /spec/replicas\n      value: {replicas}\n"
        )
    };
    sandbox
        .write("base/control-plane.yaml", CONTROL_PLANE)
        .write(
            "base/kustomization.yaml",
            "resources: [control-plane.yaml]\n",
        )
        .write("prod/kustomization.yaml", overlay(3));
    assert_eq!(places(&sandbox, "."), [""; 0]);
    sandbox.write("lab/kustomization.yaml", overlay(1));
    assert_eq!(
        places(&sandbox, "."),
        ["lab/kustomization.yaml:7 error policy/house spec.replicas"]
    );
}

#[test]
fn a_policy_sees_what_a_class_makes_and_its_default_variables() {
    let audited = "object.spec.kubeadmConfigSpec.clusterConfiguration.apiServer.extraArgs.exists(arg, arg.value == '30')";
    let sandbox = configured(&policy(&["object.spec.replicas >= 5", audited]));
    sandbox
        .write("class.yaml", healthy("class.yaml"))
        .write("store.yaml", healthy("topology.yaml"));
    let found = places(&sandbox, "store.yaml");
    assert!(
        found.len() == 1
            && found[0].ends_with("error policy/house spec.topology.controlPlane.replicas"),
        "{found:?}"
    );

    let on_clusters = policy(&[
        "object.spec.topology.variables.exists(v, v.name == 'audit' && v.value.days == 30)",
    ])
    .replace("controlplane.cluster", "cluster")
    .replace("kubeadmcontrolplanes", "clusters");
    assert_eq!(
        places(
            sandbox.write("rules/house.yaml", &on_clusters),
            "store.yaml"
        ),
        [""; 0]
    );
    assert_eq!(
        places(
            sandbox.write("rules/house.yaml", edited(&on_clusters, "30", "60")),
            "store.yaml"
        )
        .len(),
        1
    );
}

#[test]
fn an_unknown_value_silences_only_the_expressions_that_read_it() {
    let sandbox = configured(&policy(&[THREE, "object.spec.version.startsWith('v1.34')"]));
    sandbox.write(
        "east.yaml",
        edited(CONTROL_PLANE, "replicas: 1", "replicas: ${COUNT}"),
    );
    assert_eq!(
        places(&sandbox, "."),
        ["east.yaml:6 error policy/house spec.version"]
    );
    assert_eq!(places(&sandbox, ". --var COUNT=1").len(), 2);
}

#[test]
fn an_older_object_is_converted_and_defaulted_first() {
    let older = "\
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata: {name: east}
spec:
  version: 1.33.4
  kubeadmConfigSpec: {}
  machineTemplate:
    nodeDrainTimeout: 2h
    infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AcmeMachineTemplate, name: east}
";
    let defaults = "object.spec.replicas == 1 && object.spec.version == 'v1.33.4' && object.spec.rollout.strategy.rollingUpdate.maxSurge == 1";
    let house = policy(&[
        defaults,
        "object.spec.machineTemplate.spec.deletion.nodeDrainTimeoutSeconds <= 3600",
    ]);
    let sandbox = configured(&house);
    sandbox.write("east.yaml", older);
    assert_eq!(
        places(&sandbox, "."),
        ["east.yaml:8 error policy/house spec.machineTemplate.nodeDrainTimeout"]
    );
    sandbox.write(
        "rules/house.yaml",
        edited(
            &house,
            "    resourceRules",
            "    matchPolicy: Exact\n    resourceRules",
        ),
    );
    assert_eq!(places(&sandbox, "."), [""; 0]);
}

#[test]
fn the_old_object_comes_from_the_old_state() {
    let sandbox = configured(&policy(&[
        "oldObject == null || object.spec.replicas >= oldObject.spec.replicas",
    ]));
    sandbox.write("new/east.yaml", CONTROL_PLANE).write(
        "old/east.yaml",
        edited(CONTROL_PLANE, "replicas: 1", "replicas: 3"),
    );
    assert_eq!(places(&sandbox, "new"), [""; 0]);
    assert_eq!(
        places(&sandbox, "new --previous old"),
        ["new/east.yaml:5 error policy/house spec.replicas"]
    );
}

#[test]
fn a_namespace_that_no_file_shows_is_a_doubt() {
    let selected = binding(
        "validationActions: [Deny], matchResources: {namespaceSelector: {matchLabels: {tier: production}}}",
    );
    let sandbox = configured(&(policy(&[THREE]) + &selected));
    sandbox.write("east.yaml", CONTROL_PLANE);
    let report = sandbox.report(".");
    assert!(
        findings_in(&report)[0]["doubt"]
            .as_str()
            .unwrap()
            .contains("Namespace")
    );
    sandbox.write(
        "rules/fleet.yaml",
        "apiVersion: v1\nkind: Namespace\nmetadata: {name: fleet}\n",
    );
    assert_eq!(places(&sandbox, "."), [""; 0]);
}

#[test]
fn a_policy_is_a_rule_like_any_other() {
    let sandbox = configured(&policy(&[THREE]));
    sandbox
        .write("lab/east.yaml", CONTROL_PLANE)
        .write("prod/east.yaml", CONTROL_PLANE)
        .write("waived/east.yaml", edited(CONTROL_PLANE, "replicas: 1", "replicas: 1 # capilint: ignore[policy/house] an edge site"))
        .write(".capilint.yaml", "policies: [rules]\nrules: {policy/house: warning}\noverrides:\n- files: [lab]\n  rules: {policy/house: off}\n");
    assert_eq!(
        places(&sandbox, "."),
        ["prod/east.yaml:5 warning policy/house spec.replicas"]
    );
    assert_eq!(places(&sandbox, ". --ignore policy/house"), [""; 0]);

    let run = &sandbox.run("prod -o sarif").json()["runs"][0];
    let position = run["results"][0]["ruleIndex"].as_u64().unwrap() as usize;
    assert_eq!(
        run["tool"]["driver"]["rules"][position]["id"],
        "policy/house"
    );

    let misspelt = sandbox.run(". --select policy/huose");
    assert!(
        misspelt.code == 2 && misspelt.stderr.contains("`policy/house`"),
        "{}",
        misspelt.stderr
    );
}

#[test]
fn a_policy_that_does_not_compile_is_refused_with_its_position() {
    for (text, said) in [
        (
            policy(&["object.spec.replicas >"]),
            ":12:19: this is not a CEL expression",
        ),
        (
            policy(&["params.most > 1"]),
            ":12:19: this expression reads `params`",
        ),
        (
            policy(&["object.spec.paused"]),
            ":12:19: this expression gives dyn",
        ),
        (
            edited(&policy(&[THREE]), "validations", "validatons"),
            ":11:3: there is no field `validatons` here; write `validations`",
        ),
        (
            edited(&policy(&[THREE]), "UPDATE", "PATCH"),
            ":9:30: this cannot be `PATCH`",
        ),
        (
            policy(&[THREE]) + &binding("validationActions: []"),
            ":17:27: a binding needs",
        ),
        (
            policy(&[THREE])
                + &binding("validationActions: [Deny]").replace("Name: house", "Name: other"),
            ":17:20: no policy is called `other`",
        ),
        ("a: [".to_owned(), ":1:"),
        (
            CONTROL_PLANE.to_owned(),
            " holds no ValidatingAdmissionPolicy",
        ),
    ] {
        let run = Sandbox::with("house.yaml", text)
            .write("east.yaml", CONTROL_PLANE)
            .run("east.yaml --policies house.yaml");
        assert!(
            run.code == 2
                && run.stdout.is_empty()
                && run.stderr.contains(&format!("house.yaml{said}")),
            "{said}: {}",
            run.stderr
        );
    }
}

#[test]
fn a_policy_that_does_too_much_is_stopped() {
    let sandbox = configured(&policy(&[
        "lists.range(5000).all(a, lists.range(5000).size() > 0)",
    ]));
    assert_eq!(
        places(sandbox.write("east.yaml", CONTROL_PLANE), "."),
        ["east.yaml:3 error input-limit metadata.name"]
    );
}

#[test]
fn a_message_never_quotes_a_secret() {
    let on_secrets = policy(&["false"])
        .replace("controlplane.cluster.x-k8s.io", "''")
        .replace("v1beta2", "v1")
        .replace("kubeadmcontrolplanes", "secrets");
    let sandbox =
        configured(&(on_secrets + "      messageExpression: string(object.stringData.password)\n"));
    let secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: login}\nstringData: {password: opensesame}\n";
    let run = sandbox
        .write("east.yaml", format!("{CONTROL_PLANE}---\n{secret}"))
        .run(".");
    assert!(
        run.stdout.contains("policy/house") && !run.stdout.contains("opensesame"),
        "{}",
        run.stdout
    );
}

#[test]
fn a_configuration_cannot_name_policies_outside_its_repository() {
    let outside = Sandbox::with("house.yaml", policy(&[THREE]));
    let sandbox = Sandbox::with(
        ".capilint.yaml",
        format!("policies: ['{}']\n", outside.path("house.yaml").display()),
    );
    let run = sandbox
        .write("east.yaml", CONTROL_PLANE)
        .git("init")
        .run(".");
    assert!(
        run.code == 2 && run.stderr.contains("--policies"),
        "{}",
        run.stderr
    );
}

#[test]
fn the_manuals_example_gives_what_the_manual_says() {
    let page = std::fs::read_to_string(crate::sandbox::project("docs/policies.md")).unwrap();
    let block = |language: &str| {
        page.split(&format!("```{language}\n"))
            .nth(1)
            .unwrap()
            .split("```")
            .next()
            .unwrap()
    };
    let sandbox = Sandbox::with("policies/production.yaml", block("yaml"));
    sandbox.write(
        "east.yaml",
        edited(
            CONTROL_PLANE,
            "namespace: fleet",
            "labels: {tier: production}",
        ),
    );
    let (command, output) = block("console").split_once('\n').unwrap();
    assert_eq!(
        sandbox
            .run(command.trim_start_matches("$ capilint "))
            .stdout,
        output
    );
}

/// The policy `house` on other resources, in any group and version.
fn policy_on(resources: &str, expressions: &[&str]) -> String {
    let text = edited(&policy(expressions), "kubeadmcontrolplanes", resources);
    edited(
        &edited(&text, "controlplane.cluster.x-k8s.io", "'*'"),
        "v1beta2",
        "'*'",
    )
}

#[test]
fn null_has_no_fields_and_an_update_has_a_stored_status() {
    let sandbox = configured(
        &policy(&[
            "oldObject.?spec.?replicas.orValue(0) <= object.spec.replicas",
            "!has(oldObject.spec) || object.status.readyReplicas > 0",
            "!has(params.data)",
        ])
        .replace(
            "  validations:",
            "  paramKind: {apiVersion: v1, kind: ConfigMap}\n  validations:",
        ),
    );
    sandbox.write("rules/binding.yaml", binding("validationActions: [Deny]"));
    sandbox.write("now/east.yaml", CONTROL_PLANE);
    assert_eq!(places(&sandbox, "now"), [""; 0]);
    sandbox.write(
        "old/east.yaml",
        edited(CONTROL_PLANE, "replicas: 1", "replicas: 3"),
    );
    assert_eq!(
        places(&sandbox, "now --previous old --select policy/house"),
        ["now/east.yaml:5 error policy/house spec.replicas"]
    );
}

#[test]
fn a_policy_sees_what_the_server_stores() {
    let sandbox = configured(&policy_on(
        "secrets, deployments, clusterresourcesets",
        &[
            "object.kind != 'Secret' || object.type == 'Opaque' && object.data.a == 'Yg=='",
            "object.kind != 'Deployment' || object.spec.replicas == 1 && !has(object.spec.paused)",
            "object.kind != 'ClusterResourceSet' || object.spec.strategy == 'Reconcile'",
            "!has(object.metadata.labels)",
        ],
    ));
    sandbox.write(
        "a.yaml",
        "\
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata: {name: cni}
spec: {clusterSelector: {matchLabels: {a: b}}, resources: [{kind: Secret, name: other}]}
---
{apiVersion: v1, kind: Secret, metadata: {name: a, labels: {}}, stringData: {a: b}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {paused: false}}
",
    );
    assert_eq!(
        places(&sandbox, "a.yaml"),
        ["a.yaml:4 error policy/house spec.strategy"]
    );
}

#[test]
fn allowed_absence_of_parameters_runs_nothing() {
    let with_kind = "  paramKind: {apiVersion: v1, kind: ConfigMap}\n  validations:";
    let bound = binding(
        "validationActions: [Deny], paramRef: {name: freeze, parameterNotFoundAction: Allow}",
    );
    let sandbox = configured(&(policy(&[THREE]).replace("  validations:", with_kind) + &bound));
    sandbox.write("east.yaml", CONTROL_PLANE);
    assert_eq!(places(&sandbox, "east.yaml"), [""; 0]);
    sandbox.write(
        "rules/freeze.yaml",
        "{apiVersion: v1, kind: ConfigMap, metadata: {name: freeze}}\n",
    );
    assert_eq!(places(&sandbox, "east.yaml").len(), 1);
}

#[test]
fn each_item_that_breaks_all_is_a_finding_whatever_fills_its_gaps() {
    let list = "object.spec.kubeadmConfigSpec.preKubeadmCommands";
    let sandbox = configured(&policy(&[&format!(
        "!has({list}) || {list}.all(line, !line.contains('curl'))"
    )]));
    let commands = "  kubeadmConfigSpec:\n    preKubeadmCommands:\n    - curl a\n    - echo ${curl}\n    - curl ${URL}\n";
    sandbox.write("east.yaml", format!("{CONTROL_PLANE}{commands}"));
    let lines: Vec<String> = places(&sandbox, "east.yaml --select policy/house");
    let lines: Vec<_> = lines.iter().filter_map(|at| at.split(' ').next()).collect();
    assert_eq!(lines, ["east.yaml:12", "east.yaml:14"]);
}

#[test]
fn a_policy_that_cannot_work_in_the_cluster_draws_a_warning() {
    let sound = policy(&[THREE]);
    for (text, said) in [
        (
            edited(&sound, "planes]", "plane]"),
            "write `kubeadmcontrolplanes`",
        ),
        (
            edited(&sound, "kubeadmcontrolplanes", "AcmeControlPlane"),
            "write `acmecontrolplanes`",
        ),
        (
            edited(&sound, "[controlplane.", "["),
            "are in the group `controlplane.",
        ),
        (edited(&sound, "v1beta2", "v1alpha4"), "no longer serves"),
        (
            sound.clone() + &binding("validationActions: [Deny, Warn]"),
            "keep one",
        ),
        (
            sound.clone() + &binding("validationActions: [Deny], paramRef: {name: a}"),
            "write `Allow` or `Deny`",
        ),
    ] {
        let sandbox = configured(&text);
        sandbox.write("east.yaml", CONTROL_PLANE);
        let stderr = sandbox.run("--quiet east.yaml").stderr;
        assert!(
            stderr.contains("rules/house.yaml:") && stderr.contains(said),
            "{stderr}"
        );
    }
}
