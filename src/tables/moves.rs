//! Fields that changed their name or place between API versions.

const TABLE: &str = include_str!("../../rules/tables/moves.txt");

pub struct Move {
    pub old: &'static str,
    pub new: &'static str,
    /// A duration became a whole number of seconds.
    pub to_seconds: bool,
}

pub fn all() -> impl Iterator<Item = Move> {
    super::rows(TABLE).filter_map(|row| {
        let mut words = row.split(' ');
        Some(Move {
            old: words.next()?,
            new: words.next().filter(|new| *new != "-")?,
            to_seconds: words.next().is_some(),
        })
    })
}

/// What to do about a field that the newer version dropped.
pub fn dropped(parent: &str, key: &str) -> Option<&'static str> {
    super::rows(TABLE).find_map(|row| {
        row.strip_prefix(parent)?
            .strip_prefix(':')?
            .strip_prefix(key)?
            .strip_prefix(" - ")
    })
}
