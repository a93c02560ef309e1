//! Metal3: a data template serves one cluster.

use super::links;
use super::place::BuiltIn;
use crate::model::{Object, Outcome};
use crate::rules::Context;

pub fn data_template(template: BuiltIn, cluster: &Object, cx: &mut Context) -> Outcome {
    let (name, mut wanted) = links::target(
        template.spec().get("dataTemplate"),
        Some("Metal3DataTemplate"),
    )?;
    wanted.namespace = wanted.namespace.or(template.object.namespace.as_deref());
    let owner = cx
        .scope
        .find(template.object, &wanted)?
        .spec()
        .get("clusterName");
    let expected = cluster.metadata().get("name").str()?;
    if owner.filled()? != expected {
        let message = format!(
            "this data template belongs to another cluster than the machines of `{expected}` that use it, so they are never provisioned"
        );
        cx.warn(
            owner,
            message,
            "give each cluster a data template of its own",
        )
        .related(name, "it is used here");
    }
    Ok(())
}
