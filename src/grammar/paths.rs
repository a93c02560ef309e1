//! Paths on a node, which need not be like those of the machine that runs the linter.

pub fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\'])
        || matches!(path.as_bytes(), [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic())
}

fn segments(path: &str) -> Vec<&str> {
    let mut segments = Vec::new();
    for segment in path.split('/') {
        match segment {
            "" | "." => {}
            ".." => _ = segments.pop(),
            name => segments.push(name),
        }
    }
    segments
}

pub fn same(a: &str, b: &str) -> bool {
    segments(a) == segments(b)
}

/// Whether `path` is `folder` or lies below it, by whole segments.
pub fn is_within(path: &str, folder: &str) -> bool {
    segments(path).starts_with(&segments(folder))
}

pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}
