//! Findings about a file's text and documents, before any object is looked at.

use crate::model::is_cluster_api_group;
use crate::model::{File, Finding, Object, Origin, Severity};
use crate::model::{Message, RuleId};
use crate::source::Span;
use crate::yaml::Marks;
use crate::yaml::{Node, Problem, ProblemKind};

pub fn from_problem(problem: &Problem) -> Finding {
    let (rule, severity) = match problem.kind {
        ProblemKind::Syntax => (RuleId::YAML_SYNTAX, Severity::Error),
        ProblemKind::Limit => (RuleId::INPUT_LIMIT, Severity::Error),
        ProblemKind::DroppedText => (RuleId::DROPPED_TEXT, Severity::Warning),
    };
    Finding {
        related: problem.context.iter().cloned().collect(),
        ..Finding::at_span(rule, severity, problem.span, problem.message.clone())
    }
}

pub fn not_an_object(root: &Node) -> Finding {
    let help = match root.text() {
        Some(text) if text.contains(":\u{a0}") => {
            "a no-break space follows a colon here; write a plain space"
        }
        _ => "write each object as a document of its own, and anything else as a comment",
    };
    let fault = format!("this document is {}, not an object", root.type_name());
    from_problem(&Problem::syntax("not-an-object", root.span, &fault, help))
}

/// Documents that make kubectl or kubeadm refuse the file around them.
pub fn stray_documents(
    objects: &[Object],
    others: &[Object],
    comment_only: &[Span],
    file: &File,
) -> Vec<Finding> {
    let has_cluster_api = objects.iter().any(|object| object.kind.is_cluster_api());
    let is_kubeadm_file = !has_cluster_api
        && objects
            .iter()
            .any(|object| object.group == "kubeadm.k8s.io");
    let not_maps = others.iter().filter(|other| {
        // A list alone may be a JSON patch or a playbook.
        let is_ours = has_cluster_api
            || is_kubeadm_file
            || (other.root.text().is_some() && file.names_our_api())
            || lists_objects(&other.root);
        is_ours && !other.root.is_map() && !other.root.is_unknown()
    });
    let mut findings: Vec<_> = not_maps.map(|other| not_an_object(&other.root)).collect();
    if is_kubeadm_file {
        let refuse = |span, fault: &str, help: &str| {
            Finding::at_span(
                RuleId::KUBEADM_DOCUMENTS,
                Severity::Error,
                span,
                Message::new(
                    "stray-document",
                    format!("{fault}, so kubeadm refuses the file"),
                    help,
                ),
            )
        };
        let first_comment = |extent: &Span| {
            let start = extent.start as usize
                + file
                    .text
                    .as_str()
                    .get(extent.range())
                    .and_then(|text| text.find('#'))
                    .unwrap_or(0);
            Span::new(extent.file, start, extent.end as usize)
        };
        findings.extend(comment_only.iter().map(|extent| {
            refuse(
                first_comment(extent),
                "this document holds only comments",
                "delete the `---` beside them",
            )
        }));
        let ungrouped = objects.iter().chain(others).filter(|object| {
            object.root.is_map()
                && object.group.is_empty()
                && !object.version.contains('$')
                && object.root.get("sops").is_none()
        });
        findings.extend(ungrouped.map(|object| {
            refuse(
                object.root().get("apiVersion").span(),
                "this document has no `apiVersion` with a group",
                "add it, or move the document to another file",
            )
        }));
        let foreign = objects.iter().filter(|object| {
            !object.kind.is_node_file() && !["", "kubeadm.k8s.io"].contains(&object.group.as_str())
        });
        for object in foreign.filter(|object| object.root().get("kind").str().is_ok()) {
            let message = format!(
                "kubeadm does not know {} in `{}`, so it ignores the document, and `kubeadm config validate` fails",
                object.kind_name, object.group
            );
            findings.push(Finding::new(
                RuleId::KUBEADM_DOCUMENTS,
                Severity::Warning,
                object.root().get("kind"),
                Message::new(
                    "unknown-type",
                    message,
                    "correct its type, or move it to another file",
                ),
            ));
        }
    }
    findings
}

fn lists_objects(root: &Node) -> bool {
    root.items().first().is_some_and(|item| {
        Object::new(item.clone(), Origin::Written)
            .kind
            .is_cluster_api()
    })
}

/// One of our objects that runs on into another kind of document. Between two of ours, the repeated keys are reported.
pub fn swallowed_object(object: &Object) -> Option<Finding> {
    let root = &object.root;
    if !root.marks.has(Marks::LOSSY) || object.kind.is_cluster_api() || object.kind.is_node_file() {
        return None;
    }
    let lost = |key: &'static str| {
        root.written_entries()
            .iter()
            .filter(move |entry| entry.key == key && entry.lost.is_some())
    };
    let (kind, _) = lost("kind").zip(lost("apiVersion")).find(|(_, version)| {
        let group = Object::split_api_version(version.value.text().unwrap_or_default()).0;
        is_cluster_api_group(group) || group == "kubeadm.k8s.io"
    })?;
    let message = format!(
        "no `---` comes before this object, so it replaces the {} above it, which is never applied",
        kind.value.text()?
    );
    let help = "put a line with `---` between the two";
    let mut finding = Finding::at_span(
        RuleId::DROPPED_TEXT,
        Severity::Warning,
        root.entry("apiVersion")?.key_span,
        Message::new("missing-separator", message, help),
    );
    finding
        .related
        .push((kind.value.span, "this one is lost".to_owned()));
    Some(finding)
}
