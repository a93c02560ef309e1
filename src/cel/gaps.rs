//! What is known of a text that is yet to be filled in.

use crate::grammar::stand_in;

/// The pieces of a text around its `${NAME}` and `{{ name }}`. None if a gap has another form.
pub fn outside_gaps(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_usize;
    let is_in_gap = move |c: char| {
        let was_inside = depth > 0;
        match c {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        was_inside || depth > 0 || c == '$'
    };
    let has_gaps = stand_in::has_substitution(text) && !text.contains("{%");
    has_gaps
        .then(|| text.split(is_in_gap))
        .into_iter()
        .flatten()
}
