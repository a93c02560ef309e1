//! `--fix` and `migrate` change nothing that a build means, and decline what they cannot prove.

use crate::random::Random;
use crate::sandbox::{Sandbox, edited, healthy};

const NODES: &str = "\
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfigTemplate
metadata:
  name: nodes
  labels: {size: small}
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            max-pods: \"60\"
            node-labels: rack=a
";
const ARGS: &str = "spec.template.spec.joinConfiguration.nodeRegistration.kubeletExtraArgs";

/// A list of one patch that sets an argument by its v1beta1 path.
fn patches(indent: &str) -> String {
    let path = ARGS.replace('.', "/");
    format!(
        "{indent}patches:\n{indent}- target: {{kind: KubeadmConfigTemplate}}\n{indent}  patch: |\n\
         {indent}    - {{op: replace, path: /{path}/max-pods, value: \"90\"}}\n"
    )
}

fn base() -> Sandbox {
    let sandbox = Sandbox::with("base/nodes.yaml", NODES);
    sandbox.write("base/kustomization.yaml", "resources: [nodes.yaml]\n");
    sandbox
}

#[track_caller]
fn assert_declined(sandbox: &Sandbox, arguments: &str, reason: &str) {
    let before = sandbox.read("base/nodes.yaml");
    let run = sandbox.run(&format!("migrate --to v1beta2 -o short {arguments}"));
    assert!(
        run.code == 1 && run.stdout.contains(reason),
        "{}{}",
        run.stdout,
        run.stderr
    );
    assert_eq!(sandbox.read("base/nodes.yaml"), before);
}

#[test]
fn a_base_stays_with_an_overlay_that_is_excluded_or_behind_a_link() {
    let sandbox = base();
    sandbox.write(
        "live/kustomization.yaml",
        format!("resources: [../base]\n{}", patches("")),
    );
    assert_declined(
        &sandbox,
        ". --exclude live",
        "must move together with live/kustomization.yaml",
    );
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../base", sandbox.path("live/common")).unwrap();
        sandbox.write(
            "live/kustomization.yaml",
            format!("resources: [common]\n{}", patches("")),
        );
        assert_declined(
            &sandbox,
            "base",
            "must move together with live/kustomization.yaml",
        );
    }
}

#[test]
fn a_base_stays_with_a_patch_that_no_build_shows_at_work() {
    let component = format!(
        "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n{}",
        patches("")
    );
    let transformer = "apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: a}\n\
        target: {kind: KubeadmConfigTemplate, version: v1beta1}\npatch: '[{op: add, path: /metadata/labels/a, value: b}]'\n";
    let application = format!(
        "apiVersion: argoproj.io/v1alpha1\nkind: ApplicationSet\nmetadata: {{name: a}}\nspec:\n  generators: [{{clusters: {{}}}}]\n  \
         template:\n    spec:\n      source:\n        path: '{{{{name}}}}'\n        kustomize:\n{}",
        patches("          ")
    );
    for (name, text) in [
        ("spare/kustomization.yaml", &*component),
        ("steps/a.yaml", transformer),
        ("argo.yaml", &application),
    ] {
        let sandbox = base();
        sandbox.write(name, text);
        assert_declined(&sandbox, ".", "no build here shows");
        sandbox.write(name, text.replace("KubeadmConfigTemplate", "MachinePool"));
        assert_eq!(sandbox.run("migrate --to v1beta2 .").code, 0, "{name}");
    }
}

#[test]
fn a_merge_patch_does_not_copy_what_a_replacement_fills_in() {
    let sandbox = base();
    let replacement = format!(
        "resources: [nodes.yaml]\nconfigMapGenerator: [{{name: site, literals: [labels=rack=b]}}]\nreplacements:\n\
         - source: {{kind: ConfigMap, name: site, fieldPath: data.labels}}\n  targets:\n  \
         - select: {{labelSelector: size=small}}\n    fieldPaths: [{ARGS}.node-labels]\n"
    );
    sandbox
        .write("base/kustomization.yaml", replacement)
        .write(
            "live/kustomization.yaml",
            "resources: [../base]\npatches: [{path: more.yaml}]\n",
        )
        .write(
            "live/more.yaml",
            edited(NODES, "            node-labels: rack=a\n", ""),
        );
    assert_declined(&sandbox, ".", "whose value the build fills in");
    std::fs::remove_dir_all(sandbox.path("live")).unwrap();
    assert_eq!(sandbox.run("migrate --to v1beta2 .").code, 0);
    assert!(
        sandbox
            .read("base/kustomization.yaml")
            .contains("[name=node-labels].value")
    );
}

#[test]
fn what_an_edit_would_break_is_declined() {
    let signed = format!("{NODES}sops:\n  mac: ENC[AES256_GCM,data:dGVzdA==,type:str]\n");
    let in_brackets = NODES.split("      joinConf").next().unwrap().to_owned()
        + "      joinConfiguration: {discovery: {timeout: \"${WAIT}s\"}}\n";
    for (text, reason) in [
        (&signed, "SOPS has signed"),
        (&in_brackets, "between brackets"),
    ] {
        assert_declined(base().write("base/nodes.yaml", text), ".", reason);
    }
    let miscased = signed.replace("nodeRegistration", "NodeRegistration");
    let sandbox = Sandbox::with("a.yaml", &miscased);
    assert!(
        sandbox
            .run("--fix a.yaml")
            .stdout
            .contains("SOPS has signed its file")
    );
    assert_eq!(sandbox.read("a.yaml"), miscased);

    let sandbox = Sandbox::with("nodes.yaml.example", NODES);
    let run = sandbox.run("migrate --to v1beta2 .");
    assert!(
        run.code == 1 && run.stdout.contains("a template or an example"),
        "{}",
        run.stdout
    );
}

#[test]
fn a_name_reference_and_a_suppression_follow_what_moves() {
    let flagged = edited(
        NODES,
        "max-pods: \"60\"",
        "ours: \"1\" # capilint: ignore[unknown-flag] our build",
    );
    let sandbox = Sandbox::with("nodes.yaml", flagged);
    let names = "nameReference:\n- kind: KubeadmConfigTemplate\n  fieldSpecs:\n  \
        - {kind: MachinePool, path: spec/template/spec/bootstrap/configRef}\n";
    sandbox
        .write("cluster.yaml", healthy("cluster-v1beta1.yaml"))
        .write("names.yaml", names)
        .write(
            "kustomization.yaml",
            "resources: [cluster.yaml, nodes.yaml]\nconfigurations: [names.yaml]\n",
        );
    assert_eq!(sandbox.run("migrate --to v1beta2 .").code, 0);
    assert!(
        sandbox
            .read("names.yaml")
            .contains("bootstrap/configRef/name")
    );
    let alone = Sandbox::with("nodes.yaml", sandbox.read("nodes.yaml"));
    assert_eq!(
        alone.report(". --kubernetes-version 1.33")["summary"]["suppressed"],
        1
    );
}

#[test]
fn a_fix_is_proved_against_an_excluded_overlay() {
    let list = "          - {name: v, value: \"2\"}\n".repeat(2)
        + "          - {name: max-pods, value: \"60\"}\n          - {name: node-labels, value: a=b}\n";
    let text = NODES
        .split("            max-pods")
        .next()
        .unwrap()
        .replace("v1beta1", "v1beta2")
        + &list;
    let sandbox = base();
    let overlay = format!(
        "resources: [../base]\n{}",
        patches("").replace("max-pods", "2/value")
    );
    sandbox
        .write("base/nodes.yaml", &text)
        .write("live/kustomization.yaml", overlay);
    assert!(!sandbox.run(". --exclude live").stdout.contains("fixable"));
    sandbox.run("--fix . --exclude live");
    assert_eq!(sandbox.read("base/nodes.yaml"), text);
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_a_file_with_two_names_whole() {
    let text = NODES.replace("nodeRegistration", "NodeRegistration") + &"# more\n".repeat(2000);
    let sandbox = Sandbox::with("a.yaml", &text);
    std::fs::hard_link(sandbox.path("a.yaml"), sandbox.path("twin")).unwrap();
    let script = format!(
        "trap '' XFSZ; ulimit -f 4; exec '{}' --fix a.yaml",
        crate::sandbox::BINARY
    );
    let mut command = sandbox.command("sh");
    // A coverage counter's file would be cut short too.
    command
        .args(["-c", &script])
        .env("LLVM_PROFILE_FILE", sandbox.path("counters"));
    let run = crate::sandbox::Run::of(&mut command);
    assert!(
        run.code == 2 && run.stderr.contains("cannot write"),
        "{}",
        run.stderr
    );
    assert_eq!(sandbox.read("a.yaml"), text);
}

/// Arguments in a random order, some of them unquoted, as the entries of a map.
fn random_arguments(random: &mut Random, indent: &str) -> String {
    let mut left = vec![
        "v: 2",
        "max-pods: 90",
        "registry-qps: \"7\"",
        "serialize-image-pulls: false",
        "node-labels: a=b",
    ];
    let mut text = String::new();
    for _ in 0..2 + random.below(4) {
        let note = ["", " # why"][random.below(2)];
        text += &format!("{indent}{}{note}\n", left.remove(random.below(left.len())));
    }
    text
}

#[test]
fn after_a_fix_or_a_migration_the_plan_lists_nothing() {
    const CLUSTERS: usize = 12;
    let mut random = Random(7);
    let (migrated, fixed) = (Sandbox::new(), Sandbox::new());
    let mut half_moved = Vec::new();
    for index in 0..CLUSTERS {
        let arguments = random_arguments(&mut random, "          ");
        let quoted = arguments
            .replace(": 2", ": \"2\"")
            .replace(": 90", ": \"90\"")
            .replace(": false", ": \"false\"");
        let control_plane = |version: &str, machines: &str, arguments: &str| {
            format!(
                "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nmetadata: {{name: c{index}}}\nspec:\n  \
                 controlPlaneRef: {{apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: c{index}}}\n---\n\
                 apiVersion: controlplane.cluster.x-k8s.io/{version}\nkind: KubeadmControlPlane\nmetadata: {{name: c{index}}}\nspec:\n  \
                 version: v1.33.2\n  machineTemplate: {machines}\n  kubeadmConfigSpec:\n    joinConfiguration:\n      \
                 nodeRegistration:\n        kubeletExtraArgs:\n{arguments}"
            )
        };
        let old = "{infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: ExampleMachineTemplate, name: a}}";
        let new = "{spec: {infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: ExampleMachineTemplate, name: a}}}";
        for sandbox in [&migrated, &fixed] {
            sandbox.write(
                &format!("{index}/a.yaml"),
                control_plane("v1beta1", old, &quoted),
            );
            if index % 2 == 0 {
                sandbox.write(
                    &format!("{index}/kustomization.yaml"),
                    "resources: [a.yaml]\nnamespace: fleet\n",
                );
            }
        }
        half_moved.push(control_plane("v1beta2", new, &arguments));
    }
    migrated.commit();
    fixed.commit();
    for (index, text) in half_moved.iter().enumerate() {
        fixed.write(&format!("{index}/a.yaml"), text);
    }
    for (sandbox, command) in [(&migrated, "migrate --to v1beta2 ."), (&fixed, "--fix .")] {
        let run = sandbox.run(command);
        assert_eq!(run.code, 0, "{}", run.stdout);
        let plan = sandbox.run("plan . --base HEAD -o json").json();
        assert_eq!(plan["changes"], serde_json::json!([]), "{command}");
        assert_eq!(plan["summary"]["untouched_clusters"], CLUSTERS, "{command}");
    }
}
