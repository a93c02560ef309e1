//! Values that only one owner in a repository may have.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::found::Found;
use crate::model::RuleId;
use crate::source::Span;

/// Keeps a claim's finding only where another owner makes the same claim, and points at that one.
pub fn settle_claims(found: &mut Vec<Found>) {
    let mut claims: FxHashMap<(RuleId, SmolStr), Vec<(SmolStr, Span)>> = FxHashMap::default();
    for Found { finding, .. } in found.iter() {
        if let Some(claim) = &finding.claim {
            let owners = claims
                .entry((finding.rule, claim.value.clone()))
                .or_default();
            // Two owners are enough for each claimant to find one that is not itself.
            if owners.len() < 2 && owners.iter().all(|(owner, _)| *owner != claim.owner) {
                owners.push((claim.owner.clone(), finding.span));
            }
        }
    }
    found.retain_mut(|Found { finding, .. }| {
        let Some(claim) = finding.claim.take() else {
            return true;
        };
        let owners = &claims[&(finding.rule, claim.value)];
        let rival = owners.iter().find(|(owner, _)| *owner != claim.owner);
        finding
            .related
            .extend(rival.map(|(_, span)| (*span, "the other one".to_owned())));
        rival.is_some()
    });
}
