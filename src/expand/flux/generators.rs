//! The ConfigMaps and Secrets that kustomize generates, as suppliers of variables.

use std::collections::BTreeMap;

use super::values::{Content, Supplier, Variable};
use crate::expand::kustomize::{Kustomization, Reader, Source};
use crate::limits;
use crate::source::Span;
use crate::yaml::Node;

const GENERATORS: [(&str, &str); 2] = [
    ("configMapGenerator", "ConfigMap"),
    ("secretGenerator", "Secret"),
];

/// What a kustomization and its bases generate. The hash in each name is left out.
pub fn generated_by(kustomization: &Kustomization, reader: &dyn Reader) -> Vec<Supplier> {
    let mut walk = Walk {
        reader,
        stack: Vec::new(),
        visits: 0,
    };
    let mut generated = Vec::new();
    walk.enter(kustomization, &mut generated);
    generated
}

struct Walk<'a> {
    reader: &'a dyn Reader,
    stack: Vec<Span>,
    visits: usize,
}

impl Walk<'_> {
    fn enter(&mut self, kustomization: &Kustomization, generated: &mut Vec<Supplier>) {
        self.visits += 1;
        // The build itself reports a cycle or an excess.
        if self.stack.contains(&kustomization.root.span)
            || self.stack.len() >= limits::KUSTOMIZATION_DEPTH
            || self.visits > limits::KUSTOMIZATION_VISITS
        {
            return;
        }
        self.stack.push(kustomization.root.span);
        for entry in kustomization.resources() {
            let mut of_base = Vec::new();
            self.follow(kustomization, entry, &mut of_base);
            generated.append(&mut of_base);
        }
        for (key, kind) in GENERATORS {
            for entry in kustomization.list(key) {
                let supplier = self.generate(kustomization, entry, kind);
                add(supplier, entry.text_at("behavior"), generated);
            }
        }
        for entry in kustomization.list("components") {
            self.follow(kustomization, entry, generated);
        }
        if let Some(namespace) = kustomization.root.get("namespace") {
            for supplier in generated {
                supplier.namespace = namespace.as_str().map(Into::into);
            }
        }
        self.stack.pop();
    }

    fn follow(&mut self, from: &Kustomization, entry: &Node, generated: &mut Vec<Supplier>) {
        if let Source::Kustomization(path) = from.source(entry, self.reader)
            && let Some(next) = Kustomization::read(&path, self.reader)
        {
            self.enter(&next, generated);
        }
    }

    fn generate(&self, kustomization: &Kustomization, entry: &Node, kind: &str) -> Supplier {
        let list = |key| entry.get(key).map_or(&[][..], Node::items);
        let mut supplier = Supplier {
            kind: kind.into(),
            name: entry.text_at("name").unwrap_or_default().into(),
            namespace: entry.text_at("namespace").map(Into::into),
            span: entry.span,
            variables: BTreeMap::new(),
            is_open: !list("files").is_empty(),
        };
        for literal in list("literals") {
            let Some((name, value)) = literal.text().and_then(|text| text.split_once('=')) else {
                continue;
            };
            let unquoted = ['"', '\'']
                .into_iter()
                .find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote));
            supplier.set(name, unquoted.unwrap_or(value), literal.span);
        }
        for path in list("envs") {
            let file = match kustomization.source(path, self.reader) {
                Source::File(path) => self.reader.file(&path),
                _ => None,
            };
            let Some(file) = file else {
                supplier.is_open = true;
                continue;
            };
            for number in 1..=file.text.line_count() {
                let line = file.text.line(number).trim_start();
                if let Some((name, value)) = line.split_once('=')
                    && !line.starts_with('#')
                {
                    let end = file.text.line_range(number).end;
                    supplier.set(name, value, Span::new(file.id, end - value.len(), end));
                }
            }
        }
        supplier
    }
}

impl Supplier {
    fn set(&mut self, name: &str, value: &str, span: Span) {
        let value = value.replace('\n', "");
        // An excerpt of a .env file would show a Secret's value, so nothing may point there.
        let variable = if self.kind == "Secret" {
            Variable::new(Content::Unknown(value), self.span)
        } else if value.contains("${") || value.starts_with("ENC[") {
            Variable::new(Content::Unknown(value), span)
        } else {
            Variable::new(Content::Plain(value), span)
        };
        self.variables.insert(name.to_owned(), variable);
    }
}

fn add(mut supplier: Supplier, behavior: Option<&str>, generated: &mut Vec<Supplier>) {
    let base = generated
        .iter_mut()
        .find(|base| base.kind == supplier.kind && base.name == supplier.name);
    match (behavior, base) {
        (Some("replace"), Some(base)) => {
            base.variables = supplier.variables;
            base.is_open = supplier.is_open;
        }
        (Some("merge"), Some(base)) => {
            base.variables.extend(supplier.variables);
            base.is_open |= supplier.is_open;
        }
        _ => {
            // It then changes an object that is written out, whose own keys are not known here.
            supplier.is_open |= behavior == Some("merge");
            generated.push(supplier);
        }
    }
}
