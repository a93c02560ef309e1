//! A class's template references and its list of versions.

use crate::grammar::version::{self, Release};
use crate::model::Part;
use crate::model::{Object, Outcome, each};
use crate::rules::Context;
use crate::view::Class;

pub fn references(class: &Object, cx: &mut Context) -> Outcome {
    each(Class(class).templates(), |used| {
        let reference = used.reference;
        reference.0.node()?;
        let api_version = reference.0.get("apiVersion");
        for part in [api_version, reference.kind(), reference.name()]
            .into_iter()
            .filter(|part| part.has_content() == Ok(false))
        {
            cx.refuse(
                part,
                format!("this template reference has no `{}`", part.name()),
                "give its `apiVersion`, `kind` and `name`",
            );
        }
        if api_version
            .filled()
            .is_ok_and(|text| text.matches('/').count() > 1)
        {
            cx.refuse(
                api_version,
                "this is not an API version",
                "write the group, one `/` and the version",
            );
        }
        let kind = reference.kind().filled()?;
        if !Part::is_template(kind) {
            cx.refuse(
                reference.kind(),
                format!("a class refers only to templates, and {kind} is not one"),
                format!("refer to a {kind}Template"),
            );
        }
        Ok(())
    })
}

pub fn versions(class: &Object, cx: &mut Context) -> Outcome {
    let mut previous: Option<version::Version> = None;
    each(class.spec().get("kubernetesVersions").items(), |field| {
        let before = previous.take();
        let text = field.str()?;
        previous = version::tolerant(text);
        match (before, &previous) {
            (_, None) => cx.refuse(
                field,
                format!("`{text}` is not a version"),
                "write one like `v1.33.4`",
            ),
            (Some(before), Some(this))
                if version::compare_with_build(this, &before)
                    .is_some_and(|order| order.is_le()) =>
            {
                cx.refuse(
                    field,
                    format!("`{text}` does not come after the version above it"),
                    "list the versions from oldest to newest, each once",
                )
            }
            (Some(before), Some(this)) if this.minor > before.minor + 1 => cx.refuse(
                field,
                format!("the list skips {}", Release::v1(before.minor as u32).next()),
                "list at least one version of every minor",
            ),
            _ => return Ok(()),
        };
        Ok(())
    })
}
