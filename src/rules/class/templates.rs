//! A class's template references and its list of versions.

use crate::grammar::pointer;
use crate::grammar::version::{self, Release};
use crate::model::{Doubt, Part};
use crate::model::{Field, Kind, Object, Outcome, Segment, each};
use crate::rules::Context;
use crate::template::{self, Functions};
use crate::view::{Class, Slot, TemplateUse};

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
                "incomplete-reference",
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
                "api-version",
                api_version,
                "this is not an API version",
                "write the group, one `/` and the version",
            );
        }
        let kind = reference.kind().filled()?;
        if !Part::is_template(kind) {
            cx.refuse(
                "not-a-template",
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
                "not-a-version",
                field,
                format!("`{text}` is not a version"),
                "write one like `v1.33.4`",
            ),
            (Some(before), Some(this))
                if version::compare_with_build(this, &before)
                    .is_some_and(|order| order.is_le()) =>
            {
                cx.refuse(
                    "order",
                    field,
                    format!("`{text}` does not come after the version above it"),
                    "list the versions from oldest to newest, each once",
                )
            }
            (Some(before), Some(this)) if this.minor > before.minor + 1 => cx.refuse(
                "gap",
                field,
                format!("the list skips {}", Release::v1(before.minor as u32).next()),
                "list at least one version of every minor",
            ),
            _ => return Ok(()),
        };
        Ok(())
    })
}

/// The class controller marks each template as its own through the version that the reference names.
pub fn older_reference(class: &Object, cx: &mut Context) -> Outcome {
    let reference = Class(class).template(Slot::ControlPlane).reference;
    let api_version = reference.0.get("apiVersion");
    if !cx.capi_is_at_least(11) || !api_version.str()?.ends_with("/v1beta1") {
        return Ok(());
    }
    let template = cx.scope.target(reference)?;
    let strategy = template.spec().at("template.spec.rollout.strategy");
    if template.kind == Kind::KubeadmControlPlaneTemplate
        && !template.dialect.is_older()
        && !strategy.is_set()?
    {
        let message = "the controller writes to this v1beta2 template as v1beta1, whose default `rolloutStrategy` would \
            change it, so the write is refused and no Cluster of the class is reconciled";
        cx.error(
            "other-api-version",
            api_version,
            message,
            "refer to it as v1beta2, here and in the patches' selectors",
        )
        .related(template.root().get("apiVersion"), "the template's version")
        .doubt(Doubt::CreatedAsV1beta1);
    }
    Ok(())
}

/// Go templates are rendered in patches, and nowhere in the templates that a class refers to.
pub fn unrendered_variables(class: &Object, cx: &mut Context) -> Outcome {
    let class = Class(class);
    each(class.templates(), |used| {
        let mut pending = vec![cx.scope.target(used.reference)?.spec()];
        while let Some(field) = pending.pop() {
            pending.extend(field.entries().chain(field.items()));
            // A longer text is a file or a script, which something on the node may render.
            let Ok(text) = field.template() else { continue };
            if !text.contains("{{") || text.contains('\n') {
                continue;
            }
            let Ok(parsed) = template::parse(text, Functions::Sprig) else {
                continue;
            };
            if let Some(name) = parsed
                .variables()
                .find(|name| class.defines(name) == Ok(true))
                && !may_be_patched(field, used, class)
            {
                let message = format!(
                    "only a class's patches are rendered, so `.{name}` is never filled in and this text is used as it is"
                );
                cx.warn(
                    "never-rendered",
                    field,
                    message,
                    "set this field with a patch in the class",
                )
                .related(used.reference.name(), "the class uses the template here");
            }
        }
        Ok(())
    })
}

fn may_be_patched(field: Field, used: TemplateUse, class: Class) -> bool {
    // A patch can replace a list only whole.
    let keys = field
        .path()
        .0
        .into_iter()
        .map_while(|segment| match segment {
            Segment::Key(key) => Some(key),
            Segment::Index(_) => None,
        });
    let pointer = pointer::pointer(&Vec::from_iter(keys));
    let writes_it = |operation: Field| match operation.get("path").str() {
        Ok(path) => format!("{pointer}/").starts_with(&format!("{path}/")),
        Err(_) => true,
    };
    let applies = |definition: Field| {
        used.is_selected_by(definition.get("selector")) != Ok(false)
            && definition.get("jsonPatches").items().any(writes_it)
    };
    class.patches().items().any(|patch| {
        patch.get("external").is_set() != Ok(false) || patch.get("definitions").items().any(applies)
    })
}
