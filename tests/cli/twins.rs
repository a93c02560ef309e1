//! Objects that one build holds twice, and a kustomization's own type.

use crate::sandbox::{Sandbox, findings_in, healthy};

#[test]
fn a_folder_that_repeats_another_draws_one_warning() {
    let sandbox = Sandbox::with("kustomization.yaml", "resources: [east, west]");
    for site in ["east", "west"] {
        sandbox
            .write(&format!("{site}/kustomization.yaml"), "resources: [a.yaml]")
            .write(&format!("{site}/a.yaml"), healthy("cluster-v1beta2.yaml"));
    }
    let report = sandbox.report("--select duplicate-object .");
    let [finding] = &findings_in(&report)[..] else {
        panic!("{report}");
    };
    assert_eq!(finding["file"], "west/a.yaml");
    let objects = healthy("cluster-v1beta2.yaml").matches("\nkind:").count();
    let help = finding["help"].as_str().unwrap();
    assert!(
        help.contains(&format!("repeats {objects} objects")),
        "{help}"
    );
}

#[test]
fn a_kustomization_needs_the_api_version_of_its_kind() {
    let group = "apiVersion: kustomize.config.k8s.io";
    for (head, help) in [
        (format!("{group}/v1beta1"), None),
        (format!("{group}/v1alpha1\nkind: Component"), None),
        ("kind: Component".to_owned(), None),
        (format!("{group}/v1alpha1"), Some("/v1beta1`")),
        (
            format!("{group}/v1beta1\nkind: Component"),
            Some("/v1alpha1`"),
        ),
        (
            "kind: Kustomization\u{a0}".to_owned(),
            Some("no-break space"),
        ),
    ] {
        let sandbox = Sandbox::with("a.yaml", healthy("cluster-v1beta2.yaml"));
        sandbox.write(
            "kustomization.yaml",
            format!("{head}\nresources: [a.yaml]\n"),
        );
        let report = sandbox.report(".");
        let helps = findings_in(&report)
            .iter()
            .map(|it| it["help"].as_str().unwrap());
        match (&helps.collect::<Vec<_>>()[..], help) {
            ([], None) => {}
            ([given], Some(wanted)) if given.contains(wanted) => {}
            (helps, _) => panic!("{head}: {helps:?}"),
        }
    }
}
