//! What stops a Flux Kustomization before it applies anything, as far as its own settings show.

use rustc_hash::FxHashMap;

use super::source::BOOTSTRAP;
use crate::expand::flux::{GROUP, failure, is_kustomization};
use crate::grammar::spelling;
use crate::model::{Doubt, Finding, Message, Object};
use crate::project::deployer::Deployer;
use crate::yaml::{Node, Value};

const SWITCHES: [&str; 5] = [
    "force",
    "ignoreMissingComponents",
    "prune",
    "suspend",
    "wait",
];
const LISTS: [&str; 6] = [
    "components",
    "dependsOn",
    "healthCheckExprs",
    "healthChecks",
    "images",
    "patches",
];
const MAPS: [&str; 5] = [
    "commonMetadata",
    "decryption",
    "kubeConfig",
    "postBuild",
    "sourceRef",
];
const STRINGS: [&str; 9] = [
    "deletionPolicy",
    "interval",
    "namePrefix",
    "nameSuffix",
    "path",
    "retryInterval",
    "serviceAccountName",
    "targetNamespace",
    "timeout",
];
const REFUSED: &str = "the management cluster refuses this Kustomization";

/// Flux's group has one kind.
pub fn of_kind(object: &Object) -> Option<Finding> {
    let kind = object.root.get("kind").filter(|kind| !kind.is_unknown())?;
    if object.group != GROUP || object.kind_name == "Kustomization" {
        return None;
    }
    let fault = format!("Flux has no kind `{}`", object.kind_name);
    let message = Message::of_fault("unknown-kind", fault, "write `Kustomization`");
    Some(failure(
        kind.span,
        message.so("the management cluster refuses this object, and nothing is applied for it"),
    ))
}

/// A newer Flux may have more fields, so only a key that is nearly a known one counts as wrong.
pub fn of_settings(kustomization: &Object) -> Vec<Finding> {
    let root = &kustomization.root;
    let spec = [&SWITCHES[..], &LISTS, &MAPS, &STRINGS].concat();
    let sections: [(&str, &[&str]); 3] = [
        ("spec", &spec),
        (
            "spec.postBuild",
            &["substitute", "substituteFrom", "substituteStrategy"],
        ),
        (
            "spec.sourceRef",
            &["apiVersion", "kind", "name", "namespace"],
        ),
    ];
    let mut faults = Vec::new();
    for (path, known) in sections {
        for entry in root.at(path).into_iter().flat_map(Node::entries) {
            let meant = spelling::nearest(&entry.key, known.iter().copied());
            if let Some(meant) = meant.filter(|meant| *meant != entry.key) {
                let fault = format!("a Flux Kustomization has no field `{}`", entry.key);
                let message = Message::of_fault("unknown-field", fault, format!("write `{meant}`"));
                faults.push(failure(entry.key_span, message.so(REFUSED)));
            }
        }
    }
    let mut expect = |node: Option<&Node>, wanted: &str, fits: fn(&Value) -> bool| {
        if let Some(node) = node.filter(|node| !node.is_unknown() && !fits(&node.value)) {
            let fault = format!("this must be {wanted}, and is {}", node.type_name());
            let help = match node.text() {
                Some(_) if wanted == "a string" => "put it in quotes".to_owned(),
                _ => format!("write {wanted}"),
            };
            faults.push(failure(
                node.span,
                Message::of_fault("wrong-type", fault, help).so(REFUSED),
            ));
        }
    };
    let setting = |key| root.get("spec")?.get(key);
    let is_string = |value: &Value| matches!(value, Value::String(_));
    for key in SWITCHES {
        expect(setting(key), "true or false", |value| {
            matches!(value, Value::Bool(_))
        });
    }
    for key in LISTS {
        expect(setting(key), "a list", |value| {
            matches!(value, Value::List(_))
        });
    }
    for key in MAPS {
        expect(setting(key), "a map", |value| {
            matches!(value, Value::Map(_))
        });
    }
    for key in STRINGS {
        expect(setting(key), "a string", is_string);
    }
    expect(root.at("spec.postBuild.substitute"), "a map", |value| {
        matches!(value, Value::Map(_))
    });
    expect(
        root.at("spec.postBuild.substituteFrom"),
        "a list",
        |value| matches!(value, Value::List(_)),
    );
    for variable in root
        .at("spec.postBuild.substitute")
        .into_iter()
        .flat_map(Node::children)
    {
        expect(
            Some(variable).filter(|value| !value.is_null()),
            "a string",
            is_string,
        );
    }
    faults
}

pub fn missing_path(kustomization: &Object, meant: Option<&str>) -> Finding {
    let help = match meant {
        Some(folder) => format!("write `./{folder}`"),
        None => "name a folder that holds a file, or delete this Kustomization".to_owned(),
    };
    let root = &kustomization.root;
    let sentence = "the repository has no such folder, so Flux applies and deletes nothing for this Kustomization";
    failure(
        root.at("spec.path").unwrap_or(root).span,
        Message::new("missing-path", sentence, help),
    )
}

/// A path that is empty or too short takes in the bootstraps of several management clusters, which have one name.
pub fn of_several_roots(kustomization: &Object, built: &[Object]) -> Option<Finding> {
    let is_root = |object: &&Object| object.name == BOOTSTRAP && is_kustomization(object);
    let mut roots = built.iter().filter(is_root);
    let first = roots.next()?;
    let second = roots.find(|it| it.namespace == first.namespace)?;
    let name = |object: &Object| object.metadata().get("name").span();
    let path = kustomization.root.at("spec.path");
    let sentence = format!(
        "this builds more than one Kustomization `{BOOTSTRAP}`, which kustomize refuses, so Flux applies and deletes nothing for it"
    );
    let help = "give each cluster a folder that holds no other, and name it in `path`; an empty `path` means the whole repository";
    let mut finding = failure(
        path.map_or(name(kustomization), |path| path.span),
        Message::new("several-roots", sentence, help),
    );
    for (root, label) in [(first, "one is here"), (second, "another is here")] {
        finding.related.push((name(root), label.to_owned()));
    }
    // Several that start at the top are rather examples, each of a repository of its own.
    let starts_at_the_top = |root: &&Object| {
        let path = root.root.at("spec.path");
        path.is_none_or(|path| matches!(path.text(), Some("" | "." | "./" | "/")))
    };
    let at_the_top = built.iter().filter(is_root).filter(starts_at_the_top);
    finding.doubt_if(at_the_top.count() > 1, Doubt::SourceMayDiffer);
    Some(finding)
}

/// The Kustomizations that run in one cluster.
#[derive(Default)]
pub struct Neighbourhood<'a> {
    /// The namespaces that each name is in.
    pub names: FxHashMap<&'a str, Vec<Option<&'a str>>>,
    /// Some may come from where the repository cannot show them.
    pub is_open: bool,
}

/// Flux waits for ever for a dependency that does not exist.
pub fn of_dependencies(kustomization: &Object, around: &Neighbourhood) -> Vec<Finding> {
    let mut faults = Vec::new();
    for entry in kustomization
        .root
        .at("spec.dependsOn")
        .map_or(&[][..], Node::items)
    {
        let Some((name, span)) = entry
            .get("name")
            .and_then(|name| Some((name.as_str()?, name.span)))
        else {
            continue;
        };
        let wanted = entry
            .get("namespace")
            .map_or(kustomization.namespace.as_deref(), Node::as_str);
        let namespaces = around.names.get(name).map_or(&[][..], Vec::as_slice);
        if namespaces
            .iter()
            .any(|own| own.zip(wanted).is_none_or(|(a, b)| a == b))
        {
            continue;
        }
        let others = around
            .names
            .keys()
            .copied()
            .filter(|own| *own != kustomization.name);
        let help = match (
            namespaces.first().copied().flatten(),
            spelling::nearest(name, others),
        ) {
            (Some(namespace), _) => format!("give the entry `namespace: {namespace}`"),
            (None, Some(meant)) => format!("write `{meant}`"),
            (None, None) if around.is_open => continue,
            (None, None) => "add that Kustomization, or delete the entry".to_owned(),
        };
        let sentence = format!(
            "this cluster is given no Kustomization `{name}`, so Flux waits for it and applies nothing"
        );
        let mut finding = failure(span, Message::new("missing-dependency", sentence, help));
        finding.doubt_if(around.is_open, Doubt::AppliedFromElsewhere);
        faults.push(finding);
    }
    faults
}

/// What the files lack is certain only if Flux reads them just as they are.
pub fn weigh(faults: &mut [Finding], deployer: &Deployer) {
    for fault in faults {
        fault.doubt_if(!deployer.reads_this_branch, Doubt::SourceMayDiffer);
    }
}
