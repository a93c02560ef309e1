//! Shell variables that clusterctl or Flux takes for its own.

use rustc_hash::FxHashSet;

use crate::grammar::{placeholder, shell};
use crate::model::{Field, Outcome};
use crate::rules::Context;
use crate::view::Kubeadm;

pub fn script_variables(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    // Only a template is substituted, and its name shows that it is one. What a class makes has a
    // variable in its name too, for the random part, and a rendering may have a hole there.
    let name = &kubeadm.host.name;
    let has_variable =
        name.contains('$') && name.matches("${").count() > name.matches(placeholder::HOLE).count();
    if kubeadm.is_file() || kubeadm.host.is_from_class() || !has_variable {
        return Ok(());
    }
    // The commands are lines of one script.
    let commands: Vec<Field> = ["preKubeadmCommands", "postKubeadmCommands"]
        .into_iter()
        .flat_map(|key| kubeadm.spec.get(key).items())
        .collect();
    check_script(&commands, cx);
    for content in kubeadm.files().map(|file| file.get("content")) {
        if content.text().is_ok_and(|text| text.starts_with("#!")) {
            check_script(&[content], cx);
        }
    }
    Ok(())
}

/// The names in the `${…}` of a text that substitution fills in.
fn substituted_names(text: &str) -> impl Iterator<Item = &str> {
    let ranges = placeholder::find(text).unwrap_or_default().into_iter();
    ranges.filter_map(|range| {
        let inner = text[range].strip_prefix("${")?;
        inner
            .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .next()
    })
}

fn check_script(parts: &[Field], cx: &mut Context) {
    let texts = || {
        parts
            .iter()
            .filter_map(|&part| Some((part, part.text().into_iter().next()?)))
    };
    // A script that sets `A=${A}` passes the template's variable on, on purpose.
    let (mut own, mut passed_on) = (FxHashSet::default(), FxHashSet::default());
    for (name, line) in texts().flat_map(|(_, text)| shell::assignments(text)) {
        let value = line
            .split_once(&format!("{name}="))
            .map_or("", |(_, value)| value);
        let value = value.split([';', '&']).next().unwrap_or(value);
        if substituted_names(value).any(|used| used == name) {
            passed_on.insert(name);
        }
        own.insert(name);
    }
    for (part, text) in texts() {
        for name in shell::lines(text).flat_map(substituted_names) {
            if passed_on.contains(name) || !own.remove(name) {
                continue;
            }
            let message = format!(
                "the script sets `${name}` on the node, but substitution takes it for a variable \
                 of the template, and demands or replaces it first"
            );
            cx.warn(
                "substituted",
                part,
                message,
                format!("write `$${{{name}}}` or `${name}`"),
            );
        }
    }
}
