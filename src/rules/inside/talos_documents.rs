//! What Talos refuses once its configuration has several documents, as a generated one has from 1.12.

use super::reader::Reader;
use crate::grammar::version::Release;
use crate::model::{Doubt, Field, Object, OrDefault, Outcome, Read, Skip, any};
use crate::rules::Context;
use crate::tables::providers;

/// The first release whose generated configuration has a HostnameConfig.
const SEVERAL_DOCUMENTS: Release = Release::v1(12);
/// Later ones generate other documents too.
const LAST_WITH_ONE_MORE: Release = Release::v1(13);
/// Some patch releases of the bootstrap provider's 0.6 generate one document, whatever the version says.
const PROVIDER_KNOWS_THEM: Release = Release { major: 0, minor: 7 };
const HOSTNAME: &str = "HostnameConfig";

/// An item of `strategicPatches`.
pub struct Patch<'a> {
    pub item: Field<'a>,
    pub documents: Vec<Object>,
}

fn deletes(value: Field) -> bool {
    value.get("$patch").str() == Ok("delete")
}

pub fn check(config: Field, patches: &[Read<Patch>], reader: &Reader, cx: &mut Context) -> Outcome {
    let version = config.get("talosVersion");
    let is_generated = config
        .get("generateType")
        .str()
        .is_ok_and(|it| it != "none");
    let release = match version.filled() {
        Ok(text) if is_generated => contract(version, text, reader, cx),
        _ => None,
    };
    let release = release.filter(|release| *release >= SEVERAL_DOCUMENTS);
    let generated = release.map(|release| Generated {
        version,
        release,
        doubt: provider_doubt(config.object, cx),
    });
    let operations = config.get("configPatches");
    if let Some(generated) = &generated
        && operations.items().len() > 0
    {
        json_patch(operations, version, generated.doubt.clone(), reader, cx);
    }
    // Any patch that cannot be read may delete a document.
    config.get("strategicPatches").closed()?;
    let patches = patches
        .iter()
        .map(|it| it.as_ref().map_err(|_| Skip::Unknown));
    let patches: Vec<&Patch> = patches.collect::<Read<_>>()?;
    late_json_patches(&patches, generated.as_ref(), reader, cx);
    hostname(config, &patches, generated.as_ref(), reader, cx)
}

/// A configuration that starts with several documents.
struct Generated<'a> {
    version: Field<'a>,
    release: Release,
    doubt: Option<Doubt>,
}

fn contract(field: Field, text: &str, reader: &Reader, cx: &mut Context) -> Option<Release> {
    let mut numbers = text
        .strip_prefix('v')
        .unwrap_or(text)
        .split('.')
        .map(str::parse);
    if let (Some(Ok(major)), Some(Ok(minor))) = (numbers.next(), numbers.next()) {
        return Some(Release { major, minor });
    }
    let fault = format!("`{text}` is not a version of Talos");
    cx.report(reader, "version", field, fault, "write it like `v1.11`");
    None
}

fn provider_doubt(object: &Object, cx: &Context) -> Option<Doubt> {
    let bootstrap = providers::named("TalosConfig").next()?;
    let is_known = object.version == "v1beta1"
        || cx.versions.providers.of(bootstrap) >= Some(PROVIDER_KNOWS_THEM);
    (!is_known).then_some(Doubt::TalosProviderMayBeOlder)
}

fn json_patch(field: Field, cause: Field, doubt: Option<Doubt>, reader: &Reader, cx: &mut Context) {
    let fault = "Talos applies no JSON patch to a configuration of several documents";
    let help = "write it as a merge patch in `strategicPatches`";
    cx.report(reader, "json-patch", field, fault, help)
        .related(cause, "this gives it a second document")
        .with_doubt(doubt);
}

/// A list of operations in `strategicPatches` meets what the patches before it have left.
fn late_json_patches(
    patches: &[&Patch],
    generated: Option<&Generated>,
    reader: &Reader,
    cx: &mut Context,
) {
    let mut generated = generated;
    let mut added: Option<Field> = None;
    for patch in patches {
        for root in patch.documents.iter().map(Object::root) {
            let kind = root.get("kind");
            if root.items().len() > 0 {
                if let Some(cause) = added {
                    json_patch(patch.item, cause, None, reader, cx);
                } else if let Some(generated) = generated {
                    json_patch(
                        patch.item,
                        generated.version,
                        generated.doubt.clone(),
                        reader,
                        cx,
                    );
                }
            } else if deletes(root) {
                added.take_if(|added| added.text() == kind.text());
                generated
                    .take_if(|it| kind.str() == Ok(HOSTNAME) && it.release <= LAST_WITH_ONE_MORE);
            } else if kind.has_content() == Ok(true) {
                added = Some(kind);
            }
        }
    }
}

/// The first document and a HostnameConfig may not both name the node.
fn hostname(
    config: Field,
    patches: &[&Patch],
    generated: Option<&Generated>,
    reader: &Reader,
    cx: &mut Context,
) -> Outcome {
    let roots = patches
        .iter()
        .flat_map(|patch| &patch.documents)
        .map(Object::root);
    let own: Vec<Field> = roots
        .clone()
        .filter(|root| root.get("kind").str() == Ok(HOSTNAME))
        .collect();
    let (cause, doubt) = match (own.last(), generated) {
        (Some(&last), _) if deletes(last) => return Ok(()),
        (Some(last), _) => (last.get("kind"), None),
        (None, Some(generated)) => (generated.version, generated.doubt.clone()),
        (None, None) => return Ok(()),
    };
    let last_written = |path| {
        roots
            .clone()
            .map(|root| root.at(path))
            .rfind(|it| it.written().is_some())
    };
    let name = last_written("machine.network.hostname")
        .filter(|name| name.text().is_ok_and(|text| !text.is_empty()));
    let stable = last_written("machine.features.stableHostname").filter(|it| it.bool() == Ok(true));
    for field in name.into_iter().chain(stable) {
        let fault = format!("`{}` is set beside a {HOSTNAME} document", field.name());
        let help =
            "delete it; to name the node, patch that document with `hostname` and `auto: off`";
        cx.report(reader, "hostname-twice", field.key(), fault, help)
            .related(cause, "this gives it that document")
            .with_doubt(doubt.clone());
    }
    // The provider's own patch for `hostname.source` turns `auto` off.
    let generated = generated.ok_or(Skip::Absent)?;
    let leaves_auto = |root: &Field| {
        let auto = root.get("auto");
        Ok(deletes(*root) || auto.str().or_default("stable") != Ok("stable"))
    };
    if let Some(name) = own
        .iter()
        .map(|root| root.get("hostname"))
        .rfind(|it| it.is_set() == Ok(true))
        && !any(own.iter().map(leaves_auto))?
        && !config.at("hostname.source").has_content()?
    {
        let fault = "this `hostname` is merged into a document that has `auto: stable`";
        cx.report(
            reader,
            "hostname-beside-auto",
            name.key(),
            fault,
            "add `auto: off` beside it",
        )
        .related(generated.version, "this gives it that document")
        .with_doubt(generated.doubt.clone());
    }
    Ok(())
}
