//! Flux builds, where more than a marked input is needed: single files, old states and Secrets.

use crate::sandbox::{Sandbox, edited, findings_in, healthy};

const KUSTOMIZATION: &str = "\
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: NAME, namespace: flux-system}
spec:
  path: ./template
  sourceRef: {kind: GitRepository, name: fleet}
  targetNamespace: NAME
  postBuild:
    substituteFrom: [{kind: KIND, name: NAME}]
";

/// Two clusters from one template, each with its values far from its Flux Kustomization.
fn fleet(kind: &str) -> Sandbox {
    let template = edited(
        &healthy("cluster-v1beta2.yaml"),
        "replicas: 3",
        "replicas: ${count}",
    );
    let sandbox = Sandbox::with(
        "template/cluster.yaml",
        edited(&template, "v1.34.1", "${version}"),
    );
    for name in ["lab", "prod"] {
        let kustomization = KUSTOMIZATION.replace("NAME", name).replace("KIND", kind);
        sandbox.write(&format!("flux/{name}.yaml"), kustomization);
        set(&sandbox, kind, name, "3", "v1.34.1");
    }
    sandbox.commit();
    sandbox
}

fn set(sandbox: &Sandbox, kind: &str, name: &str, count: &str, version: &str) {
    let key = if kind == "Secret" {
        "stringData"
    } else {
        "data"
    };
    let text = format!(
        "apiVersion: v1\nkind: {kind}\nmetadata: {{name: {name}, namespace: flux-system}}\n\
         {key}:\n  count: '{count}'\n  version: {version}\n"
    );
    sandbox.write(&format!("values/{name}.yaml"), text);
}

#[test]
fn any_one_file_of_a_build_is_enough_however_far_the_others_are() {
    let sandbox = fleet("ConfigMap");
    for number in 0..200 {
        sandbox.write(&format!("values/other-{number}.yaml"), "a: 1\n");
        sandbox.write(&format!("template/notes/{number}.json"), "{}\n");
    }
    set(&sandbox, "ConfigMap", "prod", "4", "v1.34.1");
    for path in [
        ".",
        "values/prod.yaml",
        "flux/prod.yaml",
        "template/cluster.yaml",
    ] {
        assert_eq!(
            sandbox.findings(path),
            ["values/prod.yaml error etcd-quorum"],
            "{path}"
        );
    }
    assert_eq!(sandbox.findings("values/lab.yaml"), [""; 0]);
    let report = sandbox.report("values/prod.yaml");
    let finding = &findings_in(&report)[0];
    assert_eq!(finding["path"], "data.count");
    assert_eq!(finding["related"][0]["file"], "template/cluster.yaml");
}

#[test]
fn a_changed_variable_is_compared_with_its_old_value() {
    let sandbox = fleet("ConfigMap");
    set(&sandbox, "ConfigMap", "prod", "3", "v1.36.0");
    for path in [".", "values/prod.yaml"] {
        assert_eq!(
            sandbox.findings(&format!("{path} --base HEAD --ignore version-skew")),
            ["values/prod.yaml error version-change"],
            "{path}"
        );
    }
}

#[test]
fn the_plan_follows_a_variable_to_its_machines() {
    let sandbox = fleet("ConfigMap");
    set(&sandbox, "ConfigMap", "prod", "3", "v1.34.2");
    for path in [".", "values/prod.yaml"] {
        let plan = sandbox
            .run(&format!("plan {path} --base HEAD -o json"))
            .json();
        let [change] = &plan["changes"].as_array().unwrap()[..] else {
            panic!("{plan}");
        };
        assert_eq!(
            [&change["namespace"], &change["action"]],
            ["prod", "replace"]
        );
        assert_eq!(change["reasons"][0]["file"], "values/prod.yaml");
    }
}

#[test]
fn a_secrets_value_is_checked_and_never_printed() {
    let sandbox = fleet("Secret");
    set(&sandbox, "Secret", "prod", "3", "hunter2");
    assert_eq!(
        sandbox.findings("values/prod.yaml"),
        ["values/prod.yaml error version-format"]
    );
    for arguments in [
        ".",
        ". -v -o json",
        ". -o sarif",
        ". --statistics",
        ". --base HEAD",
        "render --builds .",
        "plan . --base HEAD",
    ] {
        let run = sandbox.run(arguments);
        assert!(
            !run.stdout.is_empty() && !(run.stdout + &run.stderr).contains("hunter2"),
            "{arguments}"
        );
    }
    let plan = sandbox.run("plan . --base HEAD -o json").json();
    assert_eq!(plan["changes"][0]["action"], "unknown", "{plan}");
    assert_eq!(plan["changes"].as_array().unwrap().len(), 1, "{plan}");
}

#[test]
fn a_source_that_the_clone_did_not_come_from_is_elsewhere() {
    let sandbox = fleet("ConfigMap");
    set(&sandbox, "ConfigMap", "prod", "4", "v1.34.1");
    sandbox.write(
        "flux/source.yaml",
        "apiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository\nmetadata: {name: fleet}\n\
         spec: {url: 'https://git.example.com/acme/fleet'}\n",
    );
    sandbox.git("remote add origin git@git.example.com:acme/other.git");
    assert_eq!(sandbox.findings("."), [""; 0]);
    sandbox.git("remote set-url origin git@git.example.com:fork/fleet.git");
    assert_eq!(
        sandbox.findings("."),
        ["values/prod.yaml error etcd-quorum"]
    );
}

#[test]
fn a_migration_moves_the_patches_of_a_flux_kustomization_too() {
    let sandbox = Sandbox::with(
        "template/config.yaml",
        "apiVersion: bootstrap.cluster.x-k8s.io/v1beta1\nkind: KubeadmConfig\nmetadata:\n  name: ${name}\n\
         spec:\n  format: cloud-config\n",
    );
    let patch = "    substitute: {name: a}\n  patches:\n    - target: {kind: KubeadmConfig, version: v1beta1}\n      \
                 patch: |\n        - {op: add, path: /spec/verbosity, value: 2}\n";
    sandbox.write(
        "flux.yaml",
        KUSTOMIZATION
            .replace("NAME", "a")
            .replace("KIND", "ConfigMap")
            + patch,
    );
    let run = sandbox.run("migrate . --to v1beta2");
    assert_eq!(run.code, 0, "{}{}", run.stdout, run.stderr);
    assert!(sandbox.read("flux.yaml").contains("version: v1beta2"));
    assert!(
        sandbox
            .read("template/config.yaml")
            .contains("name: ${name}")
    );
}

#[test]
fn kustomizations_past_the_limit_are_not_dropped_in_silence() {
    let one = "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: NAME}\nspec: {path: ./apps, sourceRef: {kind: GitRepository, name: flux-system}}\n---\n";
    let many = (0..25_001).map(|number| one.replace("NAME", &format!("a{number}")));
    let sandbox = Sandbox::with("flux.yaml", many.collect::<String>());
    sandbox.write("apps/a.yaml", "");
    let run = sandbox.run("-o short .");
    assert_eq!(run.code, 1, "{}", run.stdout);
    assert!(run.stdout.contains("error[input-limit]"), "{}", run.stdout);
}

#[test]
fn a_kustomization_with_a_no_break_space_does_not_pass_unseen() {
    let text = "apiVersion:\u{a0}kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\n";
    let sandbox = Sandbox::with("flux.yaml", text);
    sandbox.write(
        "cluster.yaml",
        crate::sandbox::healthy("cluster-v1beta2.yaml"),
    );
    let run = sandbox.run(". -o short");
    assert_eq!(run.code, 1);
    assert!(run.stdout.contains("no-break space"), "{}", run.stdout);
}
