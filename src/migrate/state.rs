//! A migration under way: its edits, and the groups of objects that are held back.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

use super::apply::Editor;
use super::gather::gather;
use super::work::{Edit, Piece, Refusal, Target, Wanted};
use crate::parallel;
use crate::project::{Project, Snapshot};
use crate::source::{FileId, Span};

type NewFile = (PathBuf, Vec<u8>);

pub struct State<'a> {
    project: &'a Project<'a>,
    target: Target,
    /// Sorted by place.
    edits: Vec<Wanted>,
    groups: FxHashMap<Piece, Piece>,
    /// The groups that have something to do in the given files, each with the first such place.
    given: FxHashMap<Piece, Span>,
    held: FxHashSet<Piece>,
    refusals: Vec<Refusal>,
}

impl<'a> State<'a> {
    pub fn new(snapshot: &Snapshot<'a>, target: Target) -> Self {
        let (project, work) = (snapshot.project, gather(snapshot, target));
        let mut state = Self {
            project,
            target,
            groups: work.groups(),
            edits: work.edits,
            given: FxHashMap::default(),
            held: FxHashSet::default(),
            refusals: Vec::new(),
        };
        let passed_over: FxHashSet<FileId> = project
            .request
            .passed_over
            .iter()
            .map(|path| project.store.id(path))
            .collect();
        let edited = state
            .edits
            .iter()
            .map(|wanted| (wanted.piece, wanted.place));
        for (piece, place) in edited.chain(
            work.refusals
                .iter()
                .map(|(piece, refusal)| (*piece, refusal.span)),
        ) {
            if project.is_requested(place.file) || passed_over.contains(&place.file) {
                state.given.entry(state.group(piece)).or_insert(place);
            }
        }
        for (piece, refusal) in work.refusals {
            state.hold(piece, refusal);
        }
        state.hold_what_reaches_outside();
        state
    }

    fn group(&self, piece: Piece) -> Piece {
        self.groups.get(&piece).copied().unwrap_or(piece)
    }

    /// Leaves a piece, and all that moves with it, as it is.
    pub fn hold(&mut self, piece: Piece, refusal: Refusal) {
        let group = self.group(piece);
        self.held.insert(group);
        if self.given.contains_key(&group) {
            self.refusals.push(refusal);
        }
    }

    pub fn is_moving(&self, piece: Piece) -> bool {
        let group = self.group(piece);
        self.given.contains_key(&group) && !self.held.contains(&group)
    }

    /// Neighbours are read, never changed.
    fn hold_what_reaches_outside(&mut self) {
        for position in 0..self.edits.len() {
            let Wanted { piece, place, .. } = self.edits[position];
            if self.project.is_requested(place.file) || !self.is_moving(piece) {
                continue;
            }
            let path = self.project.store.path(place.file);
            let name = path
                .map(|path| self.project.name(&path))
                .unwrap_or_default();
            let message =
                format!("this must move together with {name}, which is not among the given paths");
            self.hold(
                piece,
                Refusal::new(
                    self.given[&self.group(piece)],
                    message,
                    "migrate both in one run",
                ),
            );
        }
    }

    /// The pieces that still move, each with the place of an edit of its own.
    pub fn moving(&self) -> impl Iterator<Item = (Piece, Span)> {
        self.moving_edits()
            .map(|wanted| (wanted.piece, wanted.place))
    }

    /// The same, for the edits that start within `range`.
    pub fn moving_within(&self, range: Span) -> Vec<(Piece, Span)> {
        let first = self.edits.partition_point(|wanted| {
            (wanted.place.file, wanted.place.start) < (range.file, range.start)
        });
        let edits = self.edits[first..]
            .iter()
            .take_while(|wanted| wanted.place.file == range.file && wanted.place.start < range.end);
        edits
            .filter(|wanted| self.is_moving(wanted.piece))
            .map(|wanted| (wanted.piece, wanted.place))
            .collect()
    }

    fn moving_edits(&self) -> impl Iterator<Item = &Wanted> {
        self.edits
            .iter()
            .filter(|wanted| self.is_moving(wanted.piece))
    }

    /// The new content of each file that changes. Whatever cannot be edited is held back first.
    pub fn files(&mut self) -> BTreeMap<PathBuf, Vec<u8>> {
        loop {
            let edits: Vec<&Wanted> = self.moving_edits().collect();
            let by_file: Vec<_> = edits
                .chunk_by(|a, b| a.place.file == b.place.file)
                .collect();
            let results =
                parallel::map(&by_file, |edits| self.edit_file(edits[0].place.file, edits));
            let (mut files, mut refusals) = (BTreeMap::new(), Vec::new());
            for result in results {
                match result {
                    Ok(changed) => files.extend(changed),
                    Err(mut own) => refusals.append(&mut own),
                }
            }
            if refusals.is_empty() {
                return files;
            }
            for (piece, refusal) in refusals {
                self.hold(piece, refusal);
            }
        }
    }

    fn edit_file(
        &self,
        id: FileId,
        edits: &[&Wanted],
    ) -> Result<Option<NewFile>, Vec<(Piece, Refusal)>> {
        let refuse_all = |message: &str, help: &str| {
            let refusal = Refusal::new(edits[0].place, message, help);
            edits
                .iter()
                .map(|wanted| (wanted.piece, refusal.clone()))
                .collect()
        };
        let Ok(file) = self.project.store.parsed(id) else {
            return Err(refuse_all(
                "this file can no longer be read",
                "run the command again",
            ));
        };
        if file.is_encrypted() {
            return Err(refuse_all(
                "SOPS has signed this file, so an edit would break it",
                "decrypt it, move it, and encrypt it again",
            ));
        }
        let mut editor = Editor::new(
            &file,
            self.target,
            self.project.graph.use_of(&file.path).is_some(),
        );
        let text = editor.edit(edits);
        match file.text.encode(&text) {
            _ if !editor.refusals.is_empty() => Err(editor.refusals),
            Some(bytes) => {
                Ok((text != file.text.as_str()).then(|| (file.path.to_path_buf(), bytes)))
            }
            None => Err(refuse_all(
                "this file has bytes that are not text, which an edit would change",
                "save it as UTF-8",
            )),
        }
    }

    /// How many objects and merge patches of the given files move, and how many stay.
    pub fn counts(&self) -> [usize; 2] {
        let mut counts = [0; 2];
        for wanted in &self.edits {
            if matches!(wanted.edit, Edit::Object(_) | Edit::Patch { .. })
                && self.project.is_requested(wanted.place.file)
            {
                counts[usize::from(!self.is_moving(wanted.piece))] += 1;
            }
        }
        counts
    }

    pub fn into_refusals(mut self) -> Vec<Refusal> {
        self.refusals
            .sort_by(|a, b| (a.span, &a.message).cmp(&(b.span, &b.message)));
        self.refusals
            .dedup_by(|a, b| a.span == b.span && a.message == b.message);
        self.refusals
    }
}
