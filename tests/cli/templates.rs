//! Ansible's templates, heredocs and Terraform, beyond what the marked cases show.

use std::fs;
use std::process::Command;

use crate::sandbox::{BINARY, Run, Sandbox, even_cluster, project};

const HEAD: &str = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\n";

fn role() -> Sandbox {
    let template = format!(
        "{HEAD}{{% if a %}}\nclusterName: a\n{{% endif %}}\nnetworking:\n  podSubnet: {{{{ pods }}}}\n"
    );
    let sandbox = Sandbox::with("roles/a/templates/init.j2", template);
    sandbox
        .write("roles/a/defaults/main.yml", "pods: 10.0.0.0/16\n")
        .write("inventory/hosts", "[planes]\none\n")
        .write("inventory/group_vars/planes.yml", "pods: 10.0.0.0/33\n");
    sandbox
}

fn script(body: &str) -> String {
    format!("#!/bin/sh\nkubectl apply -f - <<EOF\n{body}EOF\n")
}

#[test]
fn the_rendering_is_the_one_that_ansible_gave() {
    let folder = project("testdata/ansible");
    let run = Run::of(
        Command::new(BINARY)
            .args(["render", "--builds", "roles"])
            .current_dir(&folder),
    );
    let is_ours = |line: &&str| *line != "---" && !line.starts_with("# roles/");
    let real = fs::read_to_string(folder.join("rendered.txt")).unwrap();
    assert_eq!(
        Vec::from_iter(run.stdout.lines().filter(is_ours)),
        Vec::from_iter(real.lines())
    );
}

#[test]
fn any_one_file_asks_for_the_template_which_is_counted_once() {
    let sandbox = role();
    for given in [
        ".",
        "roles/a/templates/init.j2",
        "inventory",
        "inventory/hosts",
        "inventory/group_vars/planes.yml",
    ] {
        assert_eq!(
            sandbox.findings(given),
            ["inventory/group_vars/planes.yml warning address-range"],
            "{given}"
        );
        assert_eq!(sandbox.report(given)["summary"]["checked"], 1, "{given}");
    }
}

#[test]
fn an_excluded_inventory_gives_no_variables() {
    assert_eq!(role().findings("--exclude inventory ."), [""; 0]);
}

#[test]
fn a_finding_is_suppressed_on_the_line_where_it_starts() {
    let sandbox = role();
    sandbox
        .write(
            "inventory/group_vars/planes.yml",
            "pods: 10.0.0.0/33 # capilint: ignore[address-range]\n",
        )
        .write(
            "a.sh",
            script(&format!(
                "{HEAD}clustername: a # capilint: ignore[unknown-field]\n"
            )),
        );
    assert_eq!(sandbox.findings("."), [""; 0]);
    assert_eq!(sandbox.report(".")["summary"]["suppressed"], 2);
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let saved = |text: String| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let sandbox = Sandbox::with(
        "a.sh",
        saved(script(&format!("{HEAD}clustername: a\n$MORE\n"))),
    );
    sandbox
        .write("b.j2", saved(format!("#jinja2: lstrip_blocks: True\n{HEAD}  {{% if a %}}\nclustername: a\n  {{% endif %}}\n")))
        .write("c.tftpl", saved(format!("{HEAD}%{{ if a ~}}\nclustername: a\n%{{ endif ~}}\n")));
    assert_eq!(
        sandbox.findings("."),
        ["a.sh", "b.j2", "c.tftpl"].map(|it| format!("{it} error unknown-field"))
    );
}

#[test]
fn what_cannot_be_followed_is_counted_whether_it_is_walked_or_named() {
    let files = [
        (
            "a.jsonnet",
            "{ apiVersion: 'cluster.x-k8s.io/v1beta2' }\n".to_owned(),
            "jsonnet template",
        ),
        (
            "a.cue",
            "apiVersion: \"cluster.x-k8s.io/v1beta2\"\n".to_owned(),
            "CUE template",
        ),
        (
            "a.j2",
            format!("{HEAD}{{% if a %}}\n"),
            "Jinja template that cannot be followed",
        ),
        (
            "b.j2",
            format!("{HEAD}#% if a %#\nb: {{{{ c }}}}\n"),
            "language that is not read",
        ),
        (
            "c.j2",
            format!(
                "{HEAD}{{% for a in range(9999) %}}{{% for b in range(99999) %}}{{% endfor %}}{{% endfor %}}"
            ),
            "past a limit",
        ),
        (
            "a.tftpl",
            format!("{HEAD}%{{ endif }}\n"),
            "Terraform template that cannot be followed",
        ),
        ("a.sh", format!("echo '{HEAD}' > a\n"), "in a string"),
    ];
    for (name, text, reason) in files {
        let sandbox = Sandbox::with(name, text);
        for given in [".", name] {
            let run = sandbox.run(&format!("--allow-empty {given}"));
            assert!(
                run.code == 0 && run.stdout.contains(reason),
                "{name}: {}",
                run.stdout
            );
        }
    }
    let asks = Sandbox::with(
        "a.sh",
        "kubectl get --raw /apis/cluster.x-k8s.io/v1beta2: {\n",
    );
    assert_eq!(asks.run("--allow-empty a.sh").code, 0);
}

#[test]
fn a_fix_edits_only_a_templates_own_text_and_migrate_edits_none() {
    let body =
        "apiVersion: kubeadm.k8s.io/v1beta3\nkind: ClusterConfiguration\nclustername: NAME\n";
    let files = [
        ("a.sh", script(&body.replace("NAME", "$NAME"))),
        (
            "a.tftpl",
            format!(
                "%{{ if a ~}}\n{}%{{ endif ~}}\n",
                body.replace("NAME", "${name}")
            ),
        ),
        (
            "roles/a/templates/a.j2",
            body.replace("NAME", "{{ name }}") + "{{ key }}: {}\n",
        ),
        ("roles/a/defaults/main.yml", "key: apiserver\n".to_owned()),
    ];
    let sandbox = Sandbox::new();
    files
        .iter()
        .for_each(|(name, text)| _ = sandbox.write(name, text));
    for given in [".", "a.sh a.tftpl roles/a/templates/a.j2"] {
        let run = sandbox.run(&format!("migrate --to v1beta4 {given}"));
        let said = run.stdout + &run.stderr;
        assert!(
            run.code == 1
                && ["a.sh", "a.tftpl", "a.j2"]
                    .iter()
                    .all(|it| said.contains(it)),
            "{said}"
        );
        files
            .iter()
            .for_each(|(name, text)| assert_eq!(&sandbox.read(name), text));
    }
    sandbox.run("--fix .");
    for (name, text) in &files {
        assert_eq!(
            sandbox.read(name),
            text.replace("clustername", "clusterName")
        );
    }
}

#[test]
fn a_plan_names_the_changed_files_that_it_does_not_follow() {
    let cluster =
        |replicas| even_cluster().replacen("replicas: ", &format!("replicas: {replicas} # "), 1);
    let sandbox = Sandbox::with("a.sh", script(&cluster("3")));
    sandbox
        .write("roles/a/templates/a.j2", cluster("\"{{ size }}\""))
        .write("roles/a/defaults/main.yml", "size: 3\n")
        .commit()
        .write("a.sh", script(&cluster("5")))
        .write("roles/a/defaults/main.yml", "size: 5\n");
    for given in [".", "a.sh roles/a/defaults/main.yml roles/a/templates/a.j2"] {
        let text = sandbox.run(&format!("plan --base HEAD {given}")).stdout;
        assert!(
            text.contains("a.sh") && text.contains("main.yml") && !text.contains("delete"),
            "{text}"
        );
    }
}

#[test]
fn a_command_that_is_escaped_for_a_second_shell_is_unknown() {
    let text = "ssh node \"\ncat > kubelet.yaml << END\napiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n\
        kubeReserved:\n  cpu: 100m\\$(test -f /big && echo -e '\\n  memory: 1Gi')\nmaxPods: many\nEND\n\"\n";
    let sandbox = Sandbox::with("install.sh", text);
    assert_eq!(sandbox.findings("."), ["install.sh error wrong-type"]);
}
