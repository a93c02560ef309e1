//! Looks for a setting in objects whose layout is their provider's own.

use crate::grammar::{shell, spelling};
use crate::model::Field;

/// Whether any key or text at or below a field has one of these terms, outside its comments.
pub fn has_term(field: Field, terms: &[&str]) -> bool {
    // These flags go to the control plane's components, and to no kubelet or provider.
    if field.name() == "clusterConfiguration" {
        return false;
    }
    let holds = |text: &str| terms.iter().any(|term| spelling::has_term(text, term));
    holds(field.name())
        || field.text().is_ok_and(|text| shell::lines(text).any(holds))
        || field
            .entries()
            .chain(field.items())
            .any(|child| has_term(child, terms))
}
