//! The label selectors that a provider's webhook parses.

use crate::grammar::names;
use crate::model::{Field, Outcome, each};
use crate::rules::Context;
use crate::rules::context::Consumer;

pub fn keys(selector: Field, webhook: &impl Consumer, cx: &mut Context) -> Outcome {
    let labels = selector.get("matchLabels").entries().map(Field::key);
    let expressions = selector.get("matchExpressions").items();
    each(labels.chain(expressions.map(|it| it.get("key"))), |key| {
        let text = key.str()?;
        if !names::is_label_key(text) {
            let fault = format!("`{text}` is not a label's key");
            cx.report(webhook, "selector-key", key, fault, names::LABEL_KEY_HELP);
        }
        Ok(())
    })
}
