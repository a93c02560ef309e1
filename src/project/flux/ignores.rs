//! What Flux leaves out when it packs a repository.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rustc_hash::FxHashMap;

use crate::project::files::Files;
use crate::source::Text;

pub const FILE_NAME: &str = ".sourceignore";
/// The YAML files that Flux leaves out of a source with no `ignore` of its own.
const DEFAULTS: &str = ".github/\n.circleci/\n.travis.yml\n.gitlab-ci.yml\nappveyor.yml\n\
    .drone.yml\ncloudbuild.yaml\ncodeship-services.yml\ncodeship-steps.yml\n.goreleaser.yml\n.sops.yaml\n.flux.yaml";

/// Unlike Git, Flux lets the last line decide that matches a file or any folder above it.
type Lines = Vec<Gitignore>;

pub struct Ignores<'a> {
    files: &'a dyn Files,
    root: PathBuf,
    defaults: Lines,
    of_source: Lines,
    by_folder: RefCell<FxHashMap<PathBuf, Rc<Lines>>>,
}

impl<'a> Ignores<'a> {
    /// `of_source` is the source's own `ignore`.
    pub fn new(files: &'a dyn Files, root: &Path, of_source: Option<&str>) -> Self {
        Self {
            files,
            root: root.to_owned(),
            defaults: lines(root, of_source.map_or(DEFAULTS, |_| "")),
            of_source: lines(root, of_source.unwrap_or_default()),
            by_folder: RefCell::default(),
        }
    }

    pub fn cover(&self, path: &Path) -> bool {
        if !path.starts_with(&self.root) {
            return false;
        }
        let folders = path.ancestors().skip(1);
        let mut folders = folders.take_while(|folder| folder.starts_with(&self.root));
        verdict(&self.of_source, path)
            .or_else(|| folders.find_map(|folder| verdict(&self.lines_in(folder), path)))
            .or_else(|| verdict(&self.defaults, path))
            .unwrap_or(false)
    }

    fn lines_in(&self, folder: &Path) -> Rc<Lines> {
        let read = || {
            let bytes = self.files.read(&folder.join(FILE_NAME)).unwrap_or_default();
            Rc::new(lines(folder, Text::decode(bytes).as_str()))
        };
        let mut known = self.by_folder.borrow_mut();
        known.entry(folder.to_owned()).or_insert_with(read).clone()
    }
}

fn verdict(lines: &Lines, path: &Path) -> Option<bool> {
    let mut matches = lines
        .iter()
        .rev()
        .map(|line| line.matched_path_or_any_parents(path, false));
    matches
        .find(|found| !found.is_none())
        .map(|found| found.is_ignore())
}

/// Like Flux, it goes by the lines that can be read.
fn lines(folder: &Path, text: &str) -> Lines {
    let compile = |line| {
        GitignoreBuilder::new(folder)
            .add_line(None, line)
            .ok()?
            .build()
            .ok()
    };
    text.lines()
        .filter_map(compile)
        .filter(|line| !line.is_empty())
        .collect()
}
