//! A build whose objects come from a text that templates make.

use std::path::Path;
use std::sync::Arc;

use crate::check::documents;
use crate::expand::kustomize::{self, Built, Kustomization, Reader};
use crate::model::{File, Object};
use crate::scope::Unit;
use crate::template::HOLE;
use crate::yaml::{Node, Problem, ProblemKind};

#[derive(Clone)]
pub struct Rendering {
    /// Where the store has the text. It is the build's own path.
    pub path: Arc<Path>,
    /// Nothing deploys it, so it is checked by itself and plays no part in a plan.
    pub is_preview: bool,
    /// For the objects that have none.
    pub namespace: Option<Node>,
    /// A kustomization's settings to apply to it, and the file in which they are written.
    pub patched_by: Option<(Node, Arc<File>)>,
    /// A file whose settings apply to it too.
    pub place: Option<Arc<Path>>,
}

impl Rendering {
    /// Its text is the first of its files.
    pub fn build(&self, reader: &dyn Reader) -> Built {
        let Some(file) = reader.file(&self.path) else {
            return Built::default();
        };
        let mut built = match &self.patched_by {
            Some((settings, holder)) => {
                let mut top = Kustomization::of_files(
                    &[self.path.to_path_buf()],
                    holder.clone(),
                    settings.span,
                );
                settings
                    .entries()
                    .for_each(|entry| top.root.put(entry.clone()));
                kustomize::build_from(&top, reader)
            }
            None => {
                let mut objects = file.objects();
                objects.retain(is_an_object);
                Built {
                    unit: Unit::new(objects, file.is_sound()),
                    ..Built::default()
                }
            }
        };
        built.fill_namespace(self.namespace.as_ref());
        let problems = file.stream().map_or(&[][..], |stream| &stream.problems);
        let certain = problems
            .iter()
            .filter(|it| !is_due_to_a_hole(it, file.text.as_str()));
        built.findings.extend(certain.map(documents::from_problem));
        if let Some(made) = &file.made {
            built.findings.extend(made.findings.iter().cloned());
            built.unit.is_whole &= made.gaps.is_empty() && !made.is_preview;
        }
        built.files.retain(|other| other.id != file.id);
        built.files.insert(0, file);
        built
    }
}

fn is_an_object(object: &Object) -> bool {
    !object.version.is_empty() || !object.kind_name.is_empty()
}

/// Whether the document in which a problem lies has a hole, so that the real text may well parse.
pub(super) fn is_due_to_a_hole(problem: &Problem, text: &str) -> bool {
    let Some((before, after)) = text.split_at_checked(problem.span.start as usize) else {
        return false;
    };
    let sides = [before.rsplit("\n---").next(), after.split("\n---").next()];
    problem.kind != ProblemKind::Limit && sides.into_iter().flatten().any(|it| it.contains(HOLE))
}

/// For each part of a made text that could not be checked, why.
pub fn gaps(file: &File) -> Vec<&'static str> {
    let problems = file.stream().map_or(&[][..], |stream| &stream.problems);
    let unread = problems
        .iter()
        .filter(|it| is_due_to_a_hole(it, file.text.as_str()));
    let unread = unread.map(|_| "document that depends on what is not known");
    let made = file.made.iter().flat_map(|made| made.gaps.iter().copied());
    made.chain(unread).collect()
}
