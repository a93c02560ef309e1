//! The files that the editor has open.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::places::{self, Encoding, Extent};
use crate::source::Text;

pub struct Document {
    /// As the client writes it.
    pub uri: String,
    pub version: i64,
    pub text: Text,
}

#[derive(Deserialize)]
pub struct Change {
    /// Without it, the text is the whole document.
    range: Option<Extent>,
    text: String,
}

#[derive(Default)]
pub struct Documents(pub BTreeMap<PathBuf, Document>);

impl Documents {
    pub fn open(&mut self, uri: &str, version: i64, text: String) {
        let document = Document {
            uri: uri.to_owned(),
            version,
            text: Text::decode(text.into()),
        };
        self.0
            .extend(places::path_of(uri).map(|path| (path, document)));
    }

    pub fn change(&mut self, uri: &str, version: i64, changes: Vec<Change>, encoding: Encoding) {
        let Some((_, document)) = self.get(uri) else {
            return;
        };
        let mut text = document.text.as_str().to_owned();
        for change in changes {
            let range = change.range.map_or(0..text.len(), |range| {
                let start = encoding.offset(&text, range.start);
                start..encoding.offset(&text, range.end).max(start)
            });
            text.replace_range(range, &change.text);
        }
        self.open(uri, version, text);
    }

    pub fn close(&mut self, uri: &str) {
        if let Some(path) = places::path_of(uri) {
            self.0.remove(&path);
        }
    }

    pub fn get(&self, uri: &str) -> Option<(&Path, &Document)> {
        let (path, document) = self.0.get_key_value(&places::path_of(uri)?)?;
        Some((path, document))
    }
}
