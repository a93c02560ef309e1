//! Reads a file as its program's decoder does: the syntax, the type, and then the fields.

use super::reader::Reader;
use crate::contents::{self, Content};

use crate::model::{Field, Fix, Loss, Object, Outcome, Read, Skip};
use crate::rules::Context;
use crate::schema::{self, Breach, Violation};
use crate::tables::{self, Releases, Shape};

/// A kind of file.
pub struct Format {
    /// The first is the one to write.
    pub types: &'static [Type],
    /// Its type in the table of node files.
    pub shape: &'static str,
    /// The first minor in which an unknown or repeated key is fatal.
    pub strict_from: Option<u32>,
}

pub struct Type {
    pub api_version: &'static str,
    pub kind: &'static str,
    /// The releases that read it, such as `1.30..`.
    pub releases: &'static str,
}

impl Type {
    pub const fn new(
        api_version: &'static str,
        kind: &'static str,
        releases: &'static str,
    ) -> Self {
        Self {
            api_version,
            kind,
            releases,
        }
    }
}

/// What a decoder does with a key that is unknown or repeated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extras {
    Fatal,
    /// The setting is lost, which is worth a warning.
    Dropped,
    /// The table lacks fields, so nothing can be said.
    Unchecked,
}

impl Reader<'_> {
    /// The documents of a file, unless its syntax is at fault.
    pub fn documents(&self, content: &Content, cx: &mut Context) -> Read<Vec<Object>> {
        let source = cx.source(content.holder.value_span().file);
        content.documents(source)?.map_err(|syntax| {
            let fault = format!("this file is not YAML: {}", syntax.fault);
            cx.report(self, "not-yaml", syntax.place.root(), fault, syntax.help);
            Skip::Absent
        })
    }

    /// The map that a configuration file holds. Decoders read only the first document.
    pub fn first_document(&self, content: &Content, cx: &mut Context) -> Read<Object> {
        let document = self.documents(content, cx)?.into_iter().next();
        let document = document.ok_or(Skip::Unknown)?;
        let root = document.root().node()?;
        if root.is_map() {
            return Ok(document);
        }
        if contents::looks_encoded(&content.text) {
            let help = "set the file's `encoding` to `base64`, or encode it once less";
            cx.report(
                self,
                "base64",
                content.holder.key(),
                "this file reaches the node as base64",
                help,
            );
        } else if root.is_list() || content.text.trim().contains('\n') {
            // A single line of text is more likely a note of what belongs here.
            let fault = format!("this file holds {}, not a map", root.type_name());
            cx.report(
                self,
                "not-a-map",
                content.holder.key(),
                fault,
                "start it with `apiVersion` and `kind`",
            );
        }
        Err(Skip::Unknown)
    }

    /// The file's document, with whatever was reported made unknown.
    pub fn decode(&self, content: &Content, format: &Format, cx: &mut Context) -> Read<Object> {
        let document = self.first_document(content, cx)?;
        self.decode_part(document.root(), format, cx)
    }

    /// The same for a document inside another. Gives the whole of the outer one.
    pub fn decode_part(&self, root: Field, format: &Format, cx: &mut Context) -> Read<Object> {
        self.check_type(root, format.types, cx)?;
        let extras = match format.strict_from {
            Some(minor) if self.is_from(minor) => Extras::Fatal,
            _ => Extras::Dropped,
        };
        let shape = tables::node_file_shape(format.shape, self.release);
        Ok(self.check_fields(root, &shape, extras, cx))
    }

    pub fn check_type(&self, root: Field, types: &[Type], cx: &mut Context) -> Outcome {
        let is_read = |known: &&Type| {
            let releases = Releases::parse(known.releases);
            self.release
                .is_none_or(|release| releases.contains(release))
        };
        let best = types.iter().find(is_read).unwrap_or(&types[0]);
        let help = format!(
            "write `apiVersion: {}` and `kind: {}`",
            best.api_version, best.kind
        );
        let (kind, version) = (root.get("kind"), root.get("apiVersion"));
        for field in [kind, version] {
            if !field.has_content()? {
                cx.report(
                    self,
                    "no-type",
                    field,
                    format!("this document has no `{}`", field.name()),
                    help,
                );
                return Err(Skip::Absent);
            }
        }
        let (kind_name, version_name) = (kind.str()?, version.str()?);
        let mut of_kind = types.iter().filter(|it| it.kind == kind_name).peekable();
        if of_kind.peek().is_none() {
            let fault = format!(
                "this document must be of kind `{}`, not `{kind_name}`",
                best.kind
            );
            cx.report(self, "kind", kind, fault, help);
            return Err(Skip::Absent);
        }
        match (
            of_kind.find(|it| it.api_version == version_name),
            self.release,
        ) {
            (Some(known), Some(release)) if !is_read(&known) => {
                let when = Releases::parse(known.releases).explain(release);
                cx.report(
                    self,
                    "retired-version",
                    version,
                    format!("`{version_name}` {when}"),
                    help,
                )
            }
            (Some(_), _) => return Ok(()),
            (None, _) => {
                let fault = format!("there is no {kind_name} in `{version_name}`");
                let doubt = self.release.and(self.release_doubt());
                cx.report(self, "unknown-version", version, fault, help)
                    .with_doubt(doubt)
            }
        };
        Err(Skip::Absent)
    }

    /// Holds a value against a shape. Gives its document, with whatever was reported made unknown.
    pub fn check_fields(
        &self,
        root: Field,
        shape: &Shape,
        extras: Extras,
        cx: &mut Context,
    ) -> Object {
        let violations = schema::check(root, shape, self.release);
        self.report_violations(root, violations, extras, cx)
    }

    pub fn report_violations(
        &self,
        root: Field,
        mut violations: Vec<Violation>,
        extras: Extras,
        cx: &mut Context,
    ) -> Object {
        violations.retain(|violation| match violation.breach {
            Breach::UnknownField => extras != Extras::Unchecked,
            // Go reads null as a zero value, and most zero values take a default.
            Breach::WrongType => violation.field.node().is_ok_and(|node| !node.is_null()),
            Breach::NotAChoice => !takes_its_default(violation.field),
            _ => true,
        });
        for violation in &violations {
            self.report_violation(violation, extras, cx);
        }
        if extras != Extras::Unchecked {
            self.repeated_keys(root, extras, cx);
        }
        schema::without_doubts(root.object, &violations)
    }

    pub fn report_violation(&self, violation: &Violation, extras: Extras, cx: &mut Context) {
        let Violation {
            field, fault, help, ..
        } = violation;
        let finding = match violation.breach {
            Breach::UnknownField if extras == Extras::Dropped => cx.warn(
                "lost-setting",
                *field,
                format!("{fault}, so the setting is lost"),
                help,
            ),
            Breach::UnknownField => cx
                .report(self, violation.code, *field, fault, help)
                .with_doubt(self.release_doubt()),
            // The usual words would quote the value, which may be a secret.
            Breach::WrongType if matches!(violation.fix, Some(Fix::Quote(_))) => {
                let found = field.written().map_or("", |node| node.type_name());
                let fault =
                    format!("YAML reads this unquoted value as {found}, and a string is needed");
                cx.report(self, "unquoted", field.key(), fault, "put it in quotes")
            }
            Breach::WrongType => cx.report(self, violation.code, field.key(), fault, help),
            _ => cx.report(self, violation.code, *field, fault, help),
        };
        finding.with_doubt(violation.doubt.clone());
        if let Some((other, label)) = violation.related {
            finding.related(other, label);
        }
    }

    pub fn repeated_keys(&self, map: Field, extras: Extras, cx: &mut Context) {
        for key in map
            .lost_keys()
            .into_iter()
            .filter(|it| it.why == Loss::Repeated)
        {
            let fault = format!("`{}` is written twice", key.kept.name());
            let finding = match extras {
                Extras::Fatal => cx.report(self, "repeated-key", key.kept.key(), fault, "keep one"),
                _ if key.is_same_value => continue,
                _ => cx.warn(
                    "lost-key",
                    key.kept.key(),
                    format!("{fault}, so the first is lost"),
                    "keep one",
                ),
            };
            finding.related(key.lost.key(), "the first is here");
        }
        for child in map
            .entries()
            .chain(map.items())
            .filter(|it| it.has_lost_keys())
        {
            self.repeated_keys(child, extras, cx);
        }
    }
}

/// Whether a field is empty, and is none of the few choices that have no default.
fn takes_its_default(field: Field) -> bool {
    field.str() == Ok("") && !["", "level", "failurePolicy"].contains(&field.name())
}
