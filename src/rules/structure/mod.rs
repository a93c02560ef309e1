//! Validates an object before the other rules see it: its type, then its fields against its shape.

mod defaulting;
mod types;

use defaulting::{is_excused, is_lost_in_round_trip};
use types::{unknown_kind, unserved};

use super::context::{Versions, refusal};
use crate::grammar::version::Release;
use crate::model::RuleId;
use crate::model::{Finding, Kind, Object, Severity};
use crate::schema::{self, Breach, Violation};
use crate::tables::{Catalog, Served};

#[derive(Default)]
pub struct Validated {
    pub findings: Vec<Finding>,
    /// False if there is no schema for its kind.
    pub is_checked: bool,
    pub skipped_cel_rules: usize,
}

/// Reports what is wrong with the object's structure, and makes those parts of it unknown.
/// `kubernetes` is the release of a plain kubeadm file.
pub fn validate_schema(
    object: &mut Object,
    catalog: &Catalog,
    versions: Versions,
    kubernetes: Option<Release>,
) -> Validated {
    let release = if object.kind.is_node_file() {
        kubernetes
    } else {
        Some(versions.capi)
    };
    let mut validated = Validated {
        is_checked: true,
        ..Validated::default()
    };
    if ["apiVersion", "kind"]
        .iter()
        .any(|key| object.root.get(key).is_some_and(|node| node.is_unknown()))
    {
        object.kind = Kind::Other;
        return Validated::default();
    }
    // kubeadm also sets up the minor before its own.
    let is_read_by_next = |next| match object
        .kind
        .is_node_file()
        .then(|| catalog.served(object, release))
    {
        Some(Served::OtherVersion {
            releases: Some(releases),
            ..
        }) => releases.first == Some(next),
        _ => false,
    };
    let release = release.map(|release| {
        if versions
            .kubernetes
            .is_none_or(|binary| binary == release.next())
            && is_read_by_next(release.next())
        {
            release.next()
        } else {
            release
        }
    });
    match catalog.served(object, release) {
        Served::Yes { shape, exact } => {
            let mut violations = schema::check(object.root(), &shape, release);
            violations.retain(|violation| !is_excused(violation, versions.capi));
            validated.findings.extend(violations.iter().map(
                |violation| match is_lost_in_round_trip(violation, versions.capi) {
                    true => tolerated(violation),
                    false => report(violation, exact),
                },
            ));
            if !violations.is_empty() {
                *object = schema::without_doubts(object, &violations);
            }
            if shape.has_rules && !object.partial {
                let verdicts = schema::cel::check(object.root(), &shape, None);
                validated.skipped_cel_rules = verdicts.skipped;
                validated.findings.extend(
                    verdicts
                        .violations
                        .iter()
                        .filter(|violation| !violation.field.is_args())
                        .map(|violation| report(violation, true)),
                );
            }
        }
        Served::OtherVersion { releases, current } => {
            validated
                .findings
                .extend(unserved(object, release, releases, current));
            object.is_retired = true;
        }
        Served::UnknownKind => {
            validated
                .findings
                .extend(unknown_kind(object, versions.capi));
            object.is_retired = !validated.findings.is_empty();
            validated.is_checked = object.is_retired || object.kind == Kind::Scale;
        }
    }
    object.has_schema = validated.is_checked;
    validated
}

fn report(violation: &Violation, exact: bool) -> Finding {
    let field = violation.field;
    let rule = match violation.breach {
        Breach::UnknownField => RuleId::UNKNOWN_FIELD,
        Breach::WrongType => RuleId::WRONG_TYPE,
        Breach::Missing => RuleId::REQUIRED_FIELD,
        Breach::Empty | Breach::NotAChoice | Breach::BadValue => RuleId::INVALID_VALUE,
        Breach::Duplicate => RuleId::DUPLICATE_ITEM,
        Breach::Rule => RuleId::CRD_RULE,
    };
    let effect = match violation.breach {
        Breach::UnknownField if field.object.kind.is_node_file() => {
            "the setting is lost and `kubeadm config validate` fails"
        }
        _ => refusal(field.object),
    };
    let mut finding = Finding::new(
        rule,
        Severity::Error,
        field,
        format!("{}, so {effect}", violation.fault),
        violation.help.clone(),
    );
    let is_name = matches!(violation.breach, Breach::UnknownField | Breach::NotAChoice);
    finding.with_doubt(violation.doubt).doubt_if(
        is_name && !exact,
        "the release is outside the built-in tables",
    );
    if let Some((other, label)) = violation.related {
        finding.related(other, label);
    }
    if let Some(fix) = violation.fix.clone() {
        finding.fix(field, fix);
    }
    finding
}

fn tolerated(violation: &Violation) -> Finding {
    let mut finding = report(violation, true);
    finding.doubt("v1beta1's defaulting may let that through, and v1beta2 will not");
    finding
}
