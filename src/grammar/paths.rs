//! Paths on a node, which need not be like those of the machine that runs the linter.

use std::borrow::Cow;

pub fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\'])
        || matches!(path.as_bytes(), [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic())
}

/// The segments of a path joined by `/`, with `.` and `..` resolved.
fn normal(path: &str) -> Cow<'_, str> {
    let inner = path.strip_prefix('/').unwrap_or(path);
    let is_odd = |pair: &[u8]| matches!(pair, [b'/', b'/' | b'.']);
    if !inner.starts_with(['/', '.'])
        && !inner.ends_with('/')
        && !inner.as_bytes().windows(2).any(is_odd)
    {
        return inner.into();
    }
    let mut segments = Vec::new();
    for segment in path.split('/') {
        match segment {
            "" | "." => {}
            ".." => _ = segments.pop(),
            name => segments.push(name),
        }
    }
    segments.join("/").into()
}

pub fn same(a: &str, b: &str) -> bool {
    normal(a) == normal(b)
}

/// Whether `path` is `folder` or lies below it, by whole segments.
pub fn is_within(path: &str, folder: &str) -> bool {
    let (path, folder) = (normal(path), normal(folder));
    let rest = path.strip_prefix(&*folder);
    folder.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_compare_by_their_resolved_segments() {
        for spelling in [
            "/etc/a.b",
            "/etc//a.b",
            "/etc/./a.b/",
            "//etc/x/../a.b",
            "etc/a.b",
        ] {
            assert!(same(spelling, "/etc/a.b"), "{spelling}");
            assert!(
                is_within(spelling, "/etc/") && is_within(spelling, "/"),
                "{spelling}"
            );
            assert!(is_within("/etc/a.b/.c", spelling), "{spelling}");
            assert!(
                !is_within(spelling, "/etc/a") && !is_within("/etc", spelling),
                "{spelling}"
            );
        }
    }
}
