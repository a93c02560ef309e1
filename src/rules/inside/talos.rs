//! Talos's patches, read as its loader reads them: strictly.

use super::decoding::Extras;
use super::reader::Reader;
use super::talos_documents::{self, Patch};
use crate::contents::Content;
use crate::grammar::{pointer, spelling};
use crate::model::{Field, Object, Outcome, Read, Skip, each};
use crate::rules::Context;
use crate::schema::{self, Breach};
use crate::tables::{self, Shape, Type};

const EFFECT: &str = "no machine gets a configuration that Talos accepts";
const DIRECTIVE: &str = "$patch";

/// The maps of an object that may hold `configPatches` and `strategicPatches`.
fn configurations(object: &Object) -> Vec<Field<'_>> {
    let paths: &[&str] = match object.kind_name.as_str() {
        "TalosConfig" => &["spec"],
        "Server" | "ServerClass" if object.group == "metal.sidero.dev" => &["spec"],
        "TalosConfigTemplate" => &["spec.template.spec"],
        "TalosControlPlane" => &[
            "spec.controlPlaneConfig.init",
            "spec.controlPlaneConfig.controlplane",
        ],
        "TalosControlPlaneTemplate" => &[
            "spec.template.spec.controlPlaneConfig.init",
            "spec.template.spec.controlPlaneConfig.controlplane",
        ],
        _ => &[],
    };
    paths.iter().map(|path| object.root().at(path)).collect()
}

pub fn patches(object: &Object, cx: &mut Context) -> Outcome {
    each(configurations(object), |config| {
        config.node()?;
        // Talos's own fields are the same in every Kubernetes release.
        let reader = Reader::new(EFFECT, tables::node_file_releases().last);
        let operations = each(config.get("configPatches").items(), |item| {
            operation(item, &reader, cx)
        });
        let items = config.get("strategicPatches").items();
        let loaded: Vec<Read<Patch>> = items.map(|item| load(item, &reader, cx)).collect();
        talos_documents::check(config, &loaded, &reader, cx).and(operations)
    })
}

fn load<'a>(item: Field<'a>, reader: &Reader, cx: &mut Context) -> Read<Patch<'a>> {
    let content = Content::of_string(item)?;
    let source = cx.source(item.value_span().file);
    let documents = content.documents(source)?.map_err(|syntax| {
        let fault = format!("this patch is not YAML: {}", syntax.fault);
        cx.report(reader, "not-yaml", syntax.place.root(), fault, syntax.help);
        Skip::Unknown
    })?;
    // A list of operations may be JSON, whose reader keeps the last of two keys.
    let repeats = match content.text.trim_start().starts_with('[') {
        true => Extras::Dropped,
        false => Extras::Fatal,
    };
    each(&documents, |document| {
        let root = document.root();
        if root.has_lost_keys() {
            reader.repeated_keys(root, repeats, cx);
        }
        match root.node()? {
            node if node.is_list() => each(root.items(), |item| operation(item, reader, cx)),
            node if node.is_map() => merge_document(root, reader, cx),
            _ => Err(Skip::Unknown),
        }
    })?;
    Ok(Patch { item, documents })
}

fn merge_document(root: Field, reader: &Reader, cx: &mut Context) -> Outcome {
    let (kind, version) = (root.get("kind"), root.get("apiVersion"));
    if !kind.has_content()? {
        check_fields(root, &tables::talos_shape(), reader, cx);
    } else if !version.has_content()? {
        let fault = "this document has a `kind` and no `apiVersion`";
        cx.report(
            reader,
            "no-version",
            kind,
            fault,
            "add `apiVersion: v1alpha1`",
        );
    } else if version.str()? == "v1" || version.str()?.contains('/') {
        let fault = "this is a Kubernetes object, and no document of Talos";
        let help = "put it into `cluster.inlineManifests`; Talos's own have `apiVersion: v1alpha1`";
        cx.report(reader, "foreign-document", version, fault, help);
    }
    Ok(())
}

fn check_fields(value: Field, shape: &Shape, reader: &Reader, cx: &mut Context) {
    for violation in schema::check(value, shape, None) {
        let field = violation.field;
        let is_deletion = field.name() == DIRECTIVE || field.get(DIRECTIVE).written().is_some();
        // Talos takes any scalar for a string, and null for anything.
        let is_taken = violation.breach == Breach::WrongType
            && (violation.code == "unquoted" || field.node().is_err());
        if !is_deletion && !is_taken {
            reader.report_violation(&violation, Extras::Fatal, cx);
        }
    }
}

/// One operation of a JSON patch: its path must be a setting, and its value must fit there.
fn operation(operation: Field, reader: &Reader, cx: &mut Context) -> Outcome {
    let path = operation.get("path");
    if !["add", "replace"].contains(&operation.get("op").str()?) {
        return Ok(());
    }
    let root = tables::talos_shape();
    let mut shape = &*root;
    for key in pointer::keys_of(path.str()?) {
        let is_position = key == "-" || key.bytes().all(|byte| byte.is_ascii_digit());
        shape = match (shape.kind, shape.child(&key)) {
            (Type::List, _) if is_position => shape.step("[]").ok_or(Skip::Absent)?,
            (_, Some(child)) => child,
            _ if shape.properties.is_empty() => return Ok(()),
            _ => {
                let names = shape.properties.iter().map(|it| it.name.as_str());
                let help = spelling::suggest(&key, names);
                let fault = format!("Talos has no setting `{key}` at this place");
                cx.report(reader, "unknown-path", path, fault, help);
                return Ok(());
            }
        };
    }
    operation.get("value").node()?;
    check_fields(operation.get("value"), shape, reader, cx);
    Ok(())
}
