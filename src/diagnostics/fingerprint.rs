//! The order of a report, and the identity that each diagnostic keeps from run to run.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::diagnostic::Diagnostic;
use crate::source::display_name;

/// Files are named from the root of the repository, if there is one.
pub fn sort_and_assign(diagnostics: &mut [Diagnostic], repository: Option<&Path>) {
    diagnostics.sort_by(|a, b| {
        let order = |diagnostic: &Diagnostic| (diagnostic.location.start, diagnostic.rule);
        (&a.location.file, order(a), &a.message).cmp(&(&b.location.file, order(b), &b.message))
    });
    let mut seen: FxHashMap<String, usize> = FxHashMap::default();
    for diagnostic in diagnostics {
        let identity = identity(diagnostic, repository);
        let ordinal = seen.entry(identity.clone()).or_default();
        diagnostic.fingerprint = format!(
            "{:032x}",
            fnv1a(format!("{identity}\0{ordinal}").as_bytes())
        );
        *ordinal += 1;
    }
}

fn identity(diagnostic: &Diagnostic, repository: Option<&Path>) -> String {
    let location = &diagnostic.location;
    let file = match repository {
        Some(root) if location.path.starts_with(root) && !location.path.ends_with("<stdin>") => {
            display_name(&location.path, root)
        }
        _ => location.file.clone(),
    };
    let object = match &diagnostic.object {
        Some(object) => {
            let (namespace, name) = (object.namespace.as_deref(), object.name.as_deref());
            format!(
                "{}/{}/{}",
                object.kind,
                namespace.unwrap_or(""),
                name.unwrap_or("")
            )
        }
        None => String::new(),
    };
    format!(
        "{}\0{file}\0{object}\0{}",
        diagnostic.rule,
        diagnostic.path.as_deref().unwrap_or("")
    )
}

/// A fixed hash: the standard library's may change between releases.
pub(super) fn fnv1a(bytes: &[u8]) -> u128 {
    const OFFSET: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    const PRIME: u128 = 0x0100_0000_0000_0000_0000_013b;
    bytes.iter().fold(OFFSET, |hash, &byte| {
        (hash ^ u128::from(byte)).wrapping_mul(PRIME)
    })
}
