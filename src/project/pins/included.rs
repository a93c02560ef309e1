//! The files that a script or a Makefile takes its variables from.

use std::path::Path;

use crate::project::files::Files;
use crate::source::{Text, normalize};

/// A script that names more is not followed further.
const MOST_INCLUDED: usize = 16;

/// The text of what a script sources or includes, and then of direnv's files in and above its folder.
pub fn settings_of(script: &str, path: &Path, files: &dyn Files) -> String {
    let folders = || {
        let above = path.ancestors().skip(1);
        above.take_while(|folder| files.is_in_repository(folder))
    };
    let read = |path: &Path| files.read(path).ok().map(Text::decode);
    // Where a script is run from is not known, so the nearest file of the name is taken.
    let nearest = |name| folders().find_map(|folder| read(&normalize(&folder.join(name))));
    let names = script.lines().filter_map(included).take(MOST_INCLUDED);
    let of_direnv = folders().filter_map(|folder| read(&folder.join(".envrc")));
    let texts = names.filter_map(nearest).chain(of_direnv);
    texts.map(|text| text.as_str().to_owned() + "\n").collect()
}

/// The relative path in `source env.sh`, `. "$ROOT/hack/env.sh"` or `include versions.mk`.
fn included(line: &str) -> Option<&str> {
    let (command, rest) = line.trim().split_once([' ', '\t'])?;
    if !["source", ".", "include", "-include"].contains(&command) {
        return None;
    }
    let path = match rest.rsplit_once('$') {
        Some((_, behind_variable)) => behind_variable.split_once('/')?.1,
        None => rest,
    };
    let path = path.split_whitespace().next()?.trim_matches(['"', '\'']);
    Some(path).filter(|path| !path.starts_with('/'))
}
