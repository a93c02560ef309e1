//! The span of releases in which a table row holds.

use crate::grammar::version::Release;

/// Both ends count. An open end reaches to the edge of its table, and perhaps beyond.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Releases {
    pub first: Option<Release>,
    pub last: Option<Release>,
}

impl Releases {
    /// Reads `1.8..1.12`, with or without a leading `@`.
    pub fn parse(text: &str) -> Self {
        let (first, last) = text
            .trim_start_matches('@')
            .split_once("..")
            .unwrap_or_default();
        Self {
            first: Release::parse(first),
            last: Release::parse(last),
        }
    }

    /// The `@` fact at the end of a row.
    pub fn of_row(row: &str) -> Self {
        // Most rows have no span, and each run reads thousands.
        if !matches!(row.as_bytes().last(), Some(b'.' | b'0'..=b'9')) {
            return Self::default();
        }
        let last_word = row.rsplit_once(' ').map_or("", |(_, word)| word);
        last_word
            .strip_prefix('@')
            .map(Self::parse)
            .unwrap_or_default()
    }

    /// Each release of a span that has both ends.
    pub fn each(self) -> impl DoubleEndedIterator<Item = Release> {
        let ends = self.first.zip(self.last).into_iter();
        ends.flat_map(|(first, last)| {
            (first.minor..=last.minor).map(move |minor| Release { minor, ..first })
        })
    }

    pub fn contains(self, release: Release) -> bool {
        self.clamp(release) == release
    }

    pub fn clamp(self, release: Release) -> Release {
        release
            .max(self.first.unwrap_or(release))
            .min(self.last.unwrap_or(Release {
                major: u32::MAX,
                minor: 0,
            }))
    }

    /// Says when something came or went, as seen from a release that lacks it.
    pub fn explain(self, release: Release) -> String {
        match (self.first, self.last) {
            (Some(first), _) if release < first => format!("arrives in {first}"),
            (_, Some(last)) => format!("was removed in {}", last.next()),
            _ => "is not available".to_owned(),
        }
    }
}
