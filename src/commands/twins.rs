//! A folder that repeats the objects of another in one build is one fault.

use std::path::Path;

use rustc_hash::FxHashMap;

use crate::check::Checked;
use crate::grammar::spelling::counted;
use crate::model::{Finding, RuleId};
use crate::project::Project;
use crate::source::Span;

const RULE: RuleId = RuleId::new("duplicate-object");

/// Keeps the first `duplicate-object` for each pair of folders, and has it count the others.
pub fn merge(checked: &mut Checked, project: &Project) {
    let folder = |span: Span| project.store.path(span.file)?.parent().map(Path::to_owned);
    let folders = |finding: &Finding| {
        let (first, _) = finding.related.first().filter(|_| finding.rule == RULE)?;
        // One in a file that was not given may never be shown, so it stands for no other.
        let is_shown = [first, &finding.span]
            .iter()
            .any(|it| project.is_requested(it.file));
        Some((folder(*first)?, folder(finding.span)?))
            .filter(|(first, own)| is_shown && first != own)
    };
    let mut repeats = FxHashMap::default();
    checked.found.retain(|found| {
        folders(&found.finding).is_none_or(|pair| {
            let count = repeats.entry(pair).or_insert(0_usize);
            *count += 1;
            *count == 1
        })
    });
    for found in &mut checked.found {
        if let Some(count @ 2..) = folders(&found.finding).map(|pair| repeats[&pair]) {
            found.finding.message.help = format!(
                "this folder repeats {} of the other; rename them, or build the two folders apart",
                counted(count, "object")
            );
        }
    }
}
