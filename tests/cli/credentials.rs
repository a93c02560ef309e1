//! No format shows a credential, file content or a command. `HUSH` stands for one in every input.

use crate::sandbox::{Sandbox, findings_in};

pub const CONFIG: &str = "apiVersion: bootstrap.cluster.x-k8s.io/v1beta2\nkind: KubeadmConfig\nmetadata: {name: a}\nspec:\n";
const INIT: &str = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: InitConfiguration\n";

pub fn assert_never_printed(sandbox: &Sandbox, word: &str, arguments: &str) {
    assert!(
        !findings_in(&sandbox.report(arguments)).is_empty(),
        "nothing is found in {arguments}"
    );
    for option in [
        "-o text",
        "-o short",
        "-o json",
        "-o sarif",
        "-o github",
        "-o gitlab",
        "-o junit",
        "--diff",
    ] {
        let run = sandbox.run(&format!("-v {option} {arguments}"));
        let output = run.stdout + &run.stderr;
        assert!(!output.contains(word), "{option}: {output}");
    }
}

#[test]
fn content_and_commands_beside_a_finding_are_hidden() {
    let specs = [
        "  files:\n  - path: /a\n    content: |\n      nothing marks HUSH\n    permissions: 0600\n",
        "  files:\n  - path: /a\n    permissions: 0600\n    content: HUSH\n",
        "  files: [{path: /a, content: HUSH, permissions: 0600}]\n",
        "  preKubeadmCommands:\n  - mysql -pHUSH\n  Verbosity: 1\n",
        "  preKubeadmCommands:\n  - echo HUSH: HUSH\n",
        "  PostKubeadmCommands: [login HUSH]\n",
        "  files:\n  - path: /a\n    content: |\n      HUSH\n   owner: root\n",
        "  users:\n  - name: a\n    pasword: HUSH\n",
        "  clusterConfiguration:\n    apiServer:\n      extraEnvs:\n      - {name: API_TOKEN, value: HUSH, valu: 1}\n",
        "  Verbosity: 1 # password: HUSH\n",
    ];
    let sandbox = Sandbox::new();
    for (index, spec) in specs.iter().enumerate() {
        sandbox.write(&format!("{index}/a.yaml"), format!("{CONFIG}{spec}"));
    }
    let files: std::collections::BTreeSet<String> = findings_in(&sandbox.report("."))
        .iter()
        .map(|finding| finding["file"].to_string())
        .collect();
    assert_eq!(files.len(), specs.len());
    assert_never_printed(&sandbox, "HUSH", ".");
}

#[test]
fn a_message_does_not_quote_a_credential() {
    let sandbox = Sandbox::with(
        "a.yaml",
        format!("{CONFIG}  users:\n  - name: a\n    passwd: 55443322\n"),
    );
    assert_never_printed(&sandbox, "55443322", "a.yaml");
    sandbox.write(
        "b.yaml",
        format!("{INIT}bootstrapTokens:\n- abc123.hushhushhush1234\ncertificatekey: hushhush\n"),
    );
    sandbox.write("c.json", "{\"apiVersion\":\"kubeadm.k8s.io/v1beta4\",\"certificateKey\":\"hushhush\" \"kind\":\"x\"}");
    assert_never_printed(&sandbox, "hushhush", "b.yaml c.json");
}

#[test]
fn a_patch_in_a_string_shows_only_its_keys_and_the_fault() {
    let sandbox = Sandbox::with("a.yaml", format!("{CONFIG}  verbosity: 1\n"));
    let patch = "    - op: add\n      path: /spec/users\n      value:\n      - gecos: HUSH\n        lockPassword: maybe\n        name: a\n";
    sandbox.write(
        "kustomization.yaml",
        format!(
            "resources: [a.yaml]\npatches:\n- target: {{kind: KubeadmConfig}}\n  patch: |\n{patch}"
        ),
    );
    assert_never_printed(&sandbox, "HUSH", ".");
    assert!(sandbox.run(".").stdout.contains("- gecos: ****"));
}

#[test]
fn a_diff_loses_context_only_around_hidden_lines() {
    let file = "  files:\n  - content: |\n      HUSH\n    permissions: 0600\n    path: /a\n    owner: root:root\n";
    let sandbox = Sandbox::with("a b.yaml", format!("\u{FEFF}{CONFIG}{file}"));
    let diff = sandbox.run("--diff .").stdout;
    assert!(
        diff.contains("@@ -8,3 +8,3 @@\n-    permissions: 0600\n") && !diff.contains("HUSH"),
        "{diff}"
    );
    sandbox.write("fix.patch", diff).git("apply fix.patch");
    assert!(sandbox.read("a b.yaml").contains("\"0600\""));
}

#[test]
fn a_diff_says_what_it_leaves_out() {
    let sandbox = Sandbox::with("a.yaml", format!("{CONFIG}  PreKubeadmCommands: [HUSH]\n"));
    let run = sandbox.run("-q --diff a.yaml");
    assert!(
        run.stdout.is_empty() && run.stderr.contains("leaves out 1 change"),
        "{}",
        run.stderr
    );
    sandbox.write(
        "a.yaml",
        format!("{CONFIG}  files:\n  - path: /a\n    permissions: 0600\n    content: HUSH\n"),
    );
    let run = sandbox.run("-q --diff a.yaml");
    assert!(run.stderr.contains("--unidiff-zero"), "{}", run.stderr);
    sandbox
        .write("fix.patch", run.stdout)
        .git("apply --unidiff-zero fix.patch");
    assert!(sandbox.findings("a.yaml").is_empty());
}

#[test]
fn a_variable_is_named_though_its_script_is_hidden() {
    let sandbox = Sandbox::new();
    let script = "  preKubeadmCommands:\n  - |\n    RELEASE_WITHOUT_PREFIX=HUSH\n    echo ${RELEASE_WITHOUT_PREFIX}\n";
    let template = CONFIG.replace("{name: a}", "{name: \"${CLUSTER_NAME}\"}");
    sandbox.write("a.yaml", template + script);
    assert_never_printed(&sandbox, "HUSH", "a.yaml");
    let report = sandbox.run("a.yaml").stdout;
    assert!(
        report.contains("sets `$RELEASE_WITHOUT_PREFIX`"),
        "{report}"
    );
}

#[test]
fn a_credential_that_comes_by_a_variable_a_default_or_a_policy_is_hidden() {
    let registry = "  clusterConfiguration:\n    controlPlaneEndpoint: me ${PULL_TOKEN}\n";
    let sandbox = Sandbox::with("variable/a.yaml", format!("{CONFIG}{registry}"));
    assert_never_printed(&sandbox, "HUSH", "variable --var PULL_TOKEN=HUSH");

    let policy = "apiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingAdmissionPolicy\nmetadata: {name: quiet}\n\
        spec:\n  matchConstraints:\n    resourceRules: [{apiGroups: ['*'], apiVersions: ['*'], operations: ['*'], resources: ['*']}]\n  \
        validations:\n  - expression: '!has(object.spec.bootCommands)'\n    messageExpression: \"'drop ' + object.spec.bootCommands[0]\"\n";
    sandbox.write("policy.yaml", policy).write(
        "boot/a.yaml",
        format!("{CONFIG}  bootCommands: [enrol HUSH]\n"),
    );
    assert_never_printed(&sandbox, "HUSH", "boot --policies policy.yaml");

    let flux = "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: a}\nspec:\n  path: ./nodes\n  \
        prune: true\n  sourceRef: {kind: GitRepository, name: flux-system}\n  postBuild: {substitute: {door: '5550123'}}\n";
    let sandbox = Sandbox::with("flux.yaml", flux);
    sandbox.write(
        "nodes/a.yaml",
        format!("{CONFIG}  users:\n  - name: a\n    passwd: ${{door}}\n"),
    );
    assert_never_printed(&sandbox, "5550123", ".");

    let class = "apiVersion: cluster.x-k8s.io/v1beta2\nkind: ClusterClass\nmetadata: {name: a}\nspec:\n  variables:\n  \
        - name: apiToken\n    schema: {openAPIV3Schema: {default: HUSH, type: strin}}\n";
    assert_never_printed(&Sandbox::with("a.yaml", class), "HUSH", ".");
}

#[test]
fn an_error_in_the_settings_repeats_no_value() {
    let sandbox = Sandbox::with(".capilint.yaml", "vars: DOOR=HUSH\n");
    for (arguments, fault) in [
        (".", "invalid type: string, expected"),
        (". --var DOOR:HUSH", "--var"),
    ] {
        let run = sandbox.run(arguments);
        assert!(
            run.code == 2 && run.stderr.contains(fault),
            "{}",
            run.stderr
        );
        assert!(!run.stderr.contains("HUSH"), "{}", run.stderr);
    }
}

#[cfg(unix)]
#[test]
fn only_an_annotation_starts_with_two_colons() {
    let sandbox = Sandbox::with("::error::a.yaml", format!("{CONFIG}  Verbosity: 1\n"));
    assert!(
        sandbox
            .run("-o short .")
            .stdout
            .starts_with(":\\:error::a.yaml:")
    );
    assert!(
        sandbox
            .run("-o github .")
            .stdout
            .starts_with("::error file=")
    );
}
