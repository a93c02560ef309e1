//! A text that every file is searched for. To set a search up takes longer than to run it on a small file.

use std::path::Path;
use std::sync::OnceLock;

use memchr::memmem::Finder;

pub struct Marker {
    text: &'static str,
    finder: OnceLock<Finder<'static>>,
}

impl Marker {
    pub const fn new(text: &'static str) -> Self {
        Self {
            text,
            finder: OnceLock::new(),
        }
    }

    fn finder(&self) -> &Finder<'static> {
        self.finder.get_or_init(|| Finder::new(self.text))
    }

    pub fn first_in(&self, text: &[u8]) -> Option<usize> {
        self.finder().find(text)
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.first_in(text.as_bytes()).is_some()
    }

    pub fn is_in_path(&self, path: &Path) -> bool {
        self.first_in(path.as_os_str().as_encoded_bytes()).is_some()
    }

    /// Each offset at which it begins.
    pub fn places_in(&self, text: &str) -> impl Iterator<Item = usize> {
        self.finder().find_iter(text.as_bytes())
    }
}
