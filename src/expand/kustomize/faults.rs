//! What makes kustomize refuse a kustomization.

use super::keys;
use crate::grammar::spelling;
use crate::model::{File, Finding, Message, RuleId, Severity};
use crate::source::Span;
use crate::yaml::{Node, ProblemKind};

const LISTS_OF_PATHS: &str = "bases components configurations crds generators patchesStrategicMerge \
    resources transformers validators buildMetadata";
const LISTS_OF_MAPS: &str = "configMapGenerator helmChartInflationGenerator helmCharts images imageTags labels \
    patches patchesJson6902 replacements replicas secretGenerator vars";
const MAPS: &str =
    "commonAnnotations commonLabels generatorOptions helmGlobals metadata openapi sortOptions";
const STRINGS: &str = "apiVersion kind namePrefix nameSuffix namespace";

pub fn fault(span: Span, message: Message) -> Finding {
    let message = message.so("`kustomize build` fails");
    let mut finding = Finding::at_span(RuleId::KUSTOMIZE_BUILD, Severity::Warning, span, message);
    finding.written_at = Some((span, None));
    finding
}

/// None for a template, or for another tool's file of this name.
pub fn faults(file: &File) -> Vec<Finding> {
    let Ok(stream) = file.stream() else {
        return Vec::new();
    };
    if let Some(problem) = stream
        .problems
        .iter()
        .find(|problem| problem.kind == ProblemKind::Syntax)
    {
        let (span, message) = (problem.span, problem.message.clone());
        return vec![Finding {
            related: problem.context.iter().cloned().collect(),
            ..Finding::at_span(RuleId::YAML_SYNTAX, Severity::Error, span, message)
        }];
    }
    let root = stream.documents.first().map(|document| &document.root);
    let Some(mut root) = root.filter(|root| root.is_map()).cloned() else {
        let help = "list what it builds under `resources`";
        let message =
            Message::of_fault("no-settings", "this kustomization holds no settings", help);
        let span = root.map_or(Span::new(file.id, 0, 0), |root| root.span);
        return Vec::from_iter((!root.is_some_and(Node::is_unknown)).then(|| fault(span, message)));
    };
    keys::normalize(&mut root);
    if root
        .text_at("apiVersion")
        .is_some_and(|version| version.contains("fluxcd.io"))
    {
        return Vec::new();
    }
    let mut faults = Vec::new();
    for entry in root.entries().filter(|entry| !entry.key_is_unknown()) {
        faults.extend(of_setting(&entry.key, entry.key_span, &entry.value));
    }
    faults.extend(of_type(&root));
    faults
}

fn of_type(root: &Node) -> Option<Finding> {
    let kind = root.get("kind");
    let wanted = match kind.map_or(Some(""), Node::as_str)? {
        "" | "Kustomization" => "kustomize.config.k8s.io/v1beta1",
        "Component" => "kustomize.config.k8s.io/v1alpha1",
        name => {
            let help = if name.contains('\u{a0}') {
                "delete each no-break space (U+00A0) on this line, which YAML takes for a part of the word"
            } else {
                "write `Kustomization` or `Component`"
            };
            let message = Message::of_fault("kind", "a kustomization cannot have this kind", help);
            return Some(fault(kind?.span, message));
        }
    };
    let version = root.get("apiVersion").filter(|it| !it.is_unknown())?;
    if ["", wanted].contains(&version.as_str()?) {
        return None;
    }
    let message = Message::of_fault(
        "api-version",
        "a kustomization of this kind cannot have this API version",
        format!("write `{wanted}`"),
    );
    Some(fault(version.span, message))
}

fn of_setting(key: &str, key_span: Span, value: &Node) -> Option<Finding> {
    let is_in = |names: &str| {
        names
            .split_whitespace()
            .any(|name| name.eq_ignore_ascii_case(key))
    };
    let is_open = |node: &Node| node.is_null() || node.is_unknown();
    let is_text = |node: &Node| !node.is_map() && !node.is_list();
    let (wrong, wanted) = if is_in(LISTS_OF_PATHS) {
        let item = value.items().iter().find(|item| !is_text(item));
        (
            item.or(Some(value).filter(|value| !value.is_list())),
            "a list of paths",
        )
    } else if is_in(LISTS_OF_MAPS) {
        (Some(value).filter(|value| !value.is_list()), "a list")
    } else if is_in(MAPS) {
        (Some(value).filter(|value| !value.is_map()), "a map")
    } else if is_in(STRINGS) {
        (Some(value).filter(|value| !is_text(value)), "a string")
    } else {
        let known = [LISTS_OF_PATHS, LISTS_OF_MAPS, MAPS, STRINGS]
            .into_iter()
            .flat_map(str::split_whitespace);
        let help = spelling::nearest(key, known)
            .map_or("delete it".to_owned(), |meant| format!("write `{meant}`"));
        let sentence = format!("a kustomization has no setting `{key}`");
        return Some(fault(
            key_span,
            Message::of_fault("unknown-setting", sentence, help),
        ));
    };
    let wrong = wrong.filter(|wrong| !is_open(wrong))?;
    let sentence = format!(
        "`{key}` must be {wanted}, and this is {}",
        wrong.type_name()
    );
    Some(fault(
        wrong.span,
        Message::of_fault("wrong-type", sentence, format!("write {wanted}")),
    ))
}
