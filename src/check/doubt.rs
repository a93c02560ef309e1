//! The only place that lowers a finding, and says why.

use crate::grammar::stand_in;
use crate::model::{Doubt, File, Finding, Segment, Severity};
use crate::view::Kubeadm;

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

/// A stand-in is an unknown value, and nothing is said of those.
pub fn is_about_a_stand_in(finding: &Finding) -> bool {
    stand_in::explains_a_fault(&finding.value)
}

/// `key: # a note` is how people mark a value that a pipeline or an Argo CD patch fills in.
pub fn weigh_blank(missing: &mut Finding, file: &File) {
    let Some(Segment::Key(key)) = missing.path.as_ref().and_then(|path| path.0.last()) else {
        return;
    };
    let written = file.text.as_str().get(missing.span.start as usize..);
    let value = written.and_then(|text| text.strip_prefix(key.as_str())?.strip_prefix(':'));
    let has_note = value.is_some_and(|text| text.trim_start_matches([' ', '\t']).starts_with('#'));
    missing.doubt_if(has_note, Doubt::BlankWithNote);
}

/// Weighs findings on kubeadm settings against the commands that edit those settings on the node.
pub fn weigh_rewrites(findings: &mut Vec<Finding>, kubeadm: &Kubeadm) {
    if findings.is_empty() {
        return;
    }
    let scripts: Vec<&str> = kubeadm.rewriting_scripts().collect();
    let is_named =
        |text: &str| text.len() > 3 && scripts.iter().any(|script| script.contains(text));
    // A marker that such a command names is what the command replaces: a stand-in.
    findings.retain(|finding| !markers(&finding.value).any(is_named));
    for finding in findings {
        let is_doubtful = !finding.value.contains('\n') && is_named(&finding.value);
        finding.doubt_if(is_doubtful, Doubt::CommandNamesValue);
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
