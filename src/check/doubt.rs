//! The only place that lowers a finding or sets it aside, and says why.

use crate::grammar::capitals::{self, Likeness};
use crate::model::{Doubt, File, Finding, RuleId, Segment, Severity};
use crate::view::Kubeadm;

/// These faults stay, whatever host replaces a word.
const ABOUT_A_SCHEME: [&str; 2] = ["scheme", "socket-scheme"];

/// Whether the value that a finding is about turns out to be unknown. It is then counted, and not reported.
pub fn sets_aside(doubt: &Doubt) -> bool {
    matches!(
        doubt,
        Doubt::StandIn
            | Doubt::CommandReplacesMarker
            | Doubt::LeftForRelease
            | Doubt::LeftForRunTime
            | Doubt::ForAnotherRelease
            | Doubt::OutcomesMayNotMeet
            | Doubt::GeneratedFile
            | Doubt::PrivateBuild
            | Doubt::NearbyReleaseAccepts(..)
            | Doubt::OnlyOlderClusterKnown
    )
}

/// Makes a doubted error a warning, in words that no longer claim the outcome.
pub fn lower(finding: &mut Finding) {
    if finding.severity == Severity::Warning {
        finding.doubt = None;
    } else if finding.doubt.is_some() {
        finding.severity = Severity::Warning;
        if let Some(effect) = &mut finding.message.effect {
            effect.insert_str(0, "probably ");
        }
    }
}

/// A team's policy is about the text as it is, whatever that looks like.
pub fn weigh_stand_in(finding: &mut Finding) {
    if finding.rule.is_policy() || ABOUT_A_SCHEME.contains(&&*finding.message.code) {
        return;
    }
    // Only a stand-in for the whole value may turn out to be the old one.
    let has_small_letters = finding
        .faulty_text()
        .contains(|c: char| c.is_ascii_lowercase());
    if finding.is_about_a_change && has_small_letters {
        return;
    }
    match capitals::likeness(finding.faulty_text(), &finding.setting) {
        Likeness::Likely => finding.doubt = Some(Doubt::StandIn),
        Likeness::Possible => _ = finding.doubt(Doubt::MayBeStandIn),
        Likeness::None => {}
    }
}

/// With no release to go by, a Cluster's own version is better evidence than the newest release.
pub fn weigh_with_no_release(finding: &mut Finding) {
    if finding.doubt == Some(Doubt::OlderCluster) {
        finding.doubt = Some(Doubt::OnlyOlderClusterKnown);
    }
}

/// Where nothing deploys a chart, only its templates' own text is certain. `is_literal` says that all of
/// the finding's places are such text, and `is_blank` that an action printed nothing at one of them.
pub fn weigh_preview(finding: &mut Finding, is_literal: bool, is_blank: bool) {
    let is_about_a_key = [
        RuleId::UNKNOWN_FIELD,
        RuleId::UNKNOWN_KIND,
        RuleId::API_VERSION,
    ]
    .contains(&finding.rule);
    // A finding with no value is about something missing, which a branch that is off may add.
    if !is_about_a_key && (is_blank || finding.value.is_empty()) {
        finding.doubt = Some(Doubt::LeftForRelease);
    }
    finding.doubt_if(!is_literal, Doubt::OnlyDefaults);
}

/// The same for a lone template, whose variables can be replaced at run time. With `has_dead_branch`, other
/// values would write more of it.
pub fn weigh_variables(
    finding: &mut Finding,
    is_literal: bool,
    is_blank: bool,
    has_dead_branch: bool,
) {
    let is_about_form = is_about_form(finding);
    if is_blank && !is_about_form {
        finding.doubt = Some(Doubt::LeftForRunTime);
    }
    let may_be_about_absence = finding.value.is_empty() && !is_about_form;
    finding.doubt_if(
        !is_literal || (has_dead_branch && may_be_about_absence),
        Doubt::ExtraVariables,
    );
}

/// For a finding that shows in only some of the outcomes that write its line.
pub fn weigh_outcome(finding: &mut Finding, has_one_cause: bool) {
    // A template writes a needed setting under a condition that always holds for its owner.
    if has_one_cause && (is_about_form(finding) || !finding.value.is_empty()) {
        finding.doubt(Doubt::OneOutcome);
    } else {
        finding.doubt = Some(Doubt::OutcomesMayNotMeet);
    }
}

/// Whether it is about how something is written, and so not about what is missing.
fn is_about_form(finding: &Finding) -> bool {
    [
        RuleId::API_VERSION,
        RuleId::UNKNOWN_FIELD,
        RuleId::UNKNOWN_KIND,
        RuleId::WRONG_TYPE,
        RuleId::YAML_SYNTAX,
    ]
    .contains(&finding.rule)
}

/// `key: # a note` or `- # a note` is how people mark a value that a pipeline or an Argo CD patch fills in.
pub fn weigh_blank(finding: &mut Finding, file: &File) {
    let written = file.text.as_str().get(finding.span.start as usize..);
    let value = match finding.path.as_ref().and_then(|path| path.0.last()) {
        Some(Segment::Key(key)) if finding.rule == RuleId::REQUIRED_FIELD => {
            written.and_then(|text| text.strip_prefix(key.as_str())?.strip_prefix(':'))
        }
        // An item with no text lies just behind its dash.
        Some(Segment::Index(_)) if finding.span.range().is_empty() => written,
        _ => None,
    };
    let has_note = value.is_some_and(|text| text.trim_start_matches([' ', '\t']).starts_with('#'));
    finding.doubt_if(has_note, Doubt::BlankWithNote);
}

/// Weighs findings on kubeadm settings against the commands that edit those settings on the node.
pub fn weigh_rewrites(findings: &mut [Finding], kubeadm: &Kubeadm) {
    let is_named = |text: &str| text.len() > 3 && kubeadm.rewrite_names(text);
    for finding in findings {
        if markers(&finding.value).any(is_named) {
            finding.doubt = Some(Doubt::CommandReplacesMarker);
        } else if !finding.value.contains('\n') && finding.value.split(' ').all(is_named) {
            finding.doubt(Doubt::CommandNamesValue);
        }
    }
}

/// A JoinConfiguration with no discovery, in a file for `kubeadm init`, is read by nothing.
pub fn weigh_unused_join(findings: &mut [Finding], kubeadm: &Kubeadm) {
    let is_for_init = kubeadm
        .init
        .written()
        .or(kubeadm.cluster.written())
        .is_some();
    if !kubeadm.is_file() || !is_for_init || kubeadm.join.get("discovery").written().is_some() {
        return;
    }
    let Some(join) = kubeadm.join.written() else {
        return;
    };
    for finding in findings {
        finding.doubt_if(join.span.contains(finding.span), Doubt::UnusedJoin);
    }
}

/// The words of a one-line value that have an underscore, or capitals and no small letter.
fn markers(value: &str) -> impl Iterator<Item = &str> {
    let line = if value.contains('\n') { "" } else { value };
    line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-')
        .filter(|word| {
            let is_capitals = word.contains(|c: char| c.is_ascii_uppercase())
                && !word.contains(|c: char| c.is_ascii_lowercase());
            word.contains('_') || is_capitals
        })
}
