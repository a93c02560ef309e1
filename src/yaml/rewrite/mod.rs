//! Edits a document as text: sets, removes, renames and moves fields, and their comments travel
//! with them. What is not edited is written back as it was read.

mod edit;
mod member;
mod read;
pub mod splice;
#[cfg(test)]
mod tests;
mod write;

pub use member::Member;

/// One document, with its layout.
#[derive(Clone, Debug)]
pub struct Draft {
    pub root: Member,
    style: Style,
}

/// How the document lays out what is added to it.
#[derive(Clone, Copy, Debug)]
struct Style {
    /// How far the keys of a map, and the dashes of a list, are indented below their own key.
    map_step: usize,
    list_step: usize,
    /// JSON may be indented with tabs.
    margin: char,
    is_json: bool,
    has_crlf: bool,
    ends_with_newline: bool,
}

impl Draft {
    /// Reads the one document in `text`, which begins at `offset` in its file. `None` if it is not
    /// YAML, or if it is laid out in a way that could not be written back.
    pub fn read(text: &str, offset: usize) -> Option<Self> {
        let root = read::document(text, offset)?;
        let style = Style {
            map_step: root.first_step(true).unwrap_or(2),
            list_step: root.first_step(false).unwrap_or(2),
            margin: if root.is_json() && text.contains("\n\t") {
                '\t'
            } else {
                ' '
            },
            is_json: root.is_json(),
            has_crlf: text.find('\n').is_some_and(|at| text[..at].ends_with('\r')),
            ends_with_newline: text.ends_with('\n'),
        };
        let draft = Self { root, style };
        draft.write().lines().eq(text.lines()).then_some(draft)
    }

    /// A new document that is laid out like this one.
    pub fn sibling(&self, root: Member) -> Self {
        let style = Style {
            ends_with_newline: true,
            ..self.style
        };
        Self {
            root: root.into_root(),
            style,
        }
    }

    pub fn write(&self) -> String {
        let mut text = write::document(&self.root, self.style);
        if !self.style.ends_with_newline {
            text.pop();
        }
        if self.style.has_crlf {
            text = text.replace('\n', "\r\n");
        }
        text
    }
}
