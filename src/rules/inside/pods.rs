//! The values on which a Pod does not decode.

use super::decoding::Extras;
use super::reader::Reader;
use crate::grammar::duration;
use crate::model::{Field, Object};
use crate::rules::Context;
use crate::tables;

pub fn containers(pod: Field<'_>) -> impl Iterator<Item = Field<'_>> {
    let lists = ["spec.initContainers", "spec.containers"].into_iter();
    lists.flat_map(move |path| pod.at(path).items())
}

/// Gives the Pod, with whatever was reported made unknown.
pub fn check_types(pod: &Object, reader: &Reader, cx: &mut Context) -> Object {
    let shape = tables::node_file_shape("Pod", reader.release);
    let pod = reader.check_fields(pod.root(), &shape, Extras::Unchecked, cx);
    let resources = containers(pod.root()).flat_map(|it| it.get("resources").entries());
    for amount in resources.flat_map(Field::entries) {
        if let Ok(text) = amount.str()
            && !duration::is_quantity(text.trim())
        {
            let fault = format!("`{text}` is not a quantity");
            cx.report(
                reader,
                "quantity",
                amount,
                fault,
                "write it like `250m` or `512Mi`",
            );
        }
    }
    pod
}
