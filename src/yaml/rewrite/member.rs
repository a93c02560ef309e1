//! An entry of a map or an item of a list, with the text around it.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

#[derive(Clone, Debug, Default)]
pub struct Member {
    /// The key; empty for an item.
    pub name: SmolStr,
    /// Where the value starts in its file; `None` for one that was added.
    pub offset: Option<usize>,
    pub(super) above: Vec<Line>,
    /// The column of the key or dash, which the further lines of `gap` and the value count from.
    pub(super) column: usize,
    /// The key as it was written; empty if it is new.
    pub(super) key: String,
    /// From the key to the value: the colon or dash, and any anchor. Empty if it is new.
    pub(super) gap: String,
    pub(super) value: Value,
    /// The rest of the line after the value, or before a block.
    pub(super) tail: String,
    /// The comments after it that are indented further.
    pub(super) below: Vec<Line>,
    pub(super) is_edited: bool,
}

/// A comment or a blank line.
#[derive(Clone, Debug)]
pub(super) struct Line {
    /// Relative to the member that it belongs to.
    pub indent: isize,
    pub text: String,
}

#[derive(Clone, Debug)]
pub(super) enum Value {
    /// A scalar or an alias as it was written, and its text. An alias has none.
    Written {
        raw: String,
        text: Option<String>,
    },
    /// A new string, to be quoted as its place needs.
    String(String),
    Collection(Collection),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Collection {
    pub is_map: bool,
    pub members: Vec<Member>,
    /// The comments of removed members that no other member could take.
    pub leftovers: Vec<Line>,
    /// How far the members are indented below their parent; `None` if it is new.
    pub step: Option<usize>,
    /// The first member shares its parent's line, as after a dash.
    pub is_compact: bool,
    /// The whole text, if it is in brackets.
    pub flow: Option<String>,
}

impl Default for Value {
    fn default() -> Self {
        Self::String(String::new())
    }
}

impl Line {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

/// The comment on a piece of a line that holds no scalar.
pub(super) fn comment_in(text: &str) -> Option<&str> {
    text.find('#').map(|at| &text[at..])
}

impl Member {
    pub(super) fn new(name: &str, value: Value) -> Self {
        Self {
            name: name.into(),
            value,
            is_edited: true,
            ..Self::default()
        }
    }

    pub fn string(name: &str, text: &str) -> Self {
        Self::new(name, Value::String(text.to_owned()))
    }

    pub fn map(name: &str, members: Vec<Self>) -> Self {
        Self::collection_of(name, true, members)
    }

    pub fn list(name: &str, items: Vec<Self>) -> Self {
        Self::collection_of(name, false, items)
    }

    fn collection_of(name: &str, is_map: bool, members: Vec<Self>) -> Self {
        let collection = Collection {
            is_map,
            members,
            ..Collection::default()
        };
        Self::new(name, Value::Collection(collection))
    }

    pub(super) fn into_root(mut self) -> Self {
        if let Some(collection) = self.collection_mut() {
            (collection.step, collection.is_compact) = (Some(0), true);
        }
        self
    }

    pub(super) fn collection(&self) -> Option<&Collection> {
        match &self.value {
            Value::Collection(collection) => Some(collection),
            _ => None,
        }
    }

    pub(super) fn collection_mut(&mut self) -> Option<&mut Collection> {
        match &mut self.value {
            Value::Collection(collection) => Some(collection),
            _ => None,
        }
    }

    pub fn is_map(&self) -> bool {
        self.collection().is_some_and(|own| own.is_map)
    }

    pub fn is_list(&self) -> bool {
        self.collection().is_some_and(|own| !own.is_map)
    }

    pub fn has_anchor(&self) -> bool {
        self.gap.contains('&')
    }

    pub fn has_repeated_key(&self) -> bool {
        let mut names = FxHashSet::default();
        !self
            .members()
            .iter()
            .all(|member| names.insert(&member.name))
    }

    /// Whether it is a scalar that is written with no quotes, and as no block.
    pub fn is_plain(&self) -> bool {
        matches!(&self.value, Value::Written { raw, .. } if !raw.starts_with(['"', '\'', '|', '>']))
    }

    pub fn is_null(&self) -> bool {
        matches!(&self.value, Value::Written { raw, .. } if ["", "~", "null"].contains(&raw.as_str()))
    }

    /// The text of a scalar, with its variables.
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Written { text, .. } => text.as_deref(),
            Value::String(text) => Some(text),
            Value::Collection(_) => None,
        }
    }

    pub fn members(&self) -> &[Self] {
        self.collection().map_or(&[], |own| &own.members)
    }

    pub fn members_mut(&mut self) -> &mut [Self] {
        self.collection_mut()
            .map_or(&mut [], |own| &mut own.members)
    }

    /// Of a repeated key, the last counts.
    pub(super) fn position(&self, name: &str) -> Option<usize> {
        self.members().iter().rposition(|own| own.name == name)
    }

    pub fn at(&self, keys: &[&str]) -> Option<&Self> {
        keys.iter()
            .try_fold(self, |map, key| Some(&map.members()[map.position(key)?]))
    }

    pub fn at_mut(&mut self, keys: &[&str]) -> Option<&mut Self> {
        keys.iter().try_fold(self, |map, key| {
            let position = map.position(key)?;
            Some(&mut map.members_mut()[position])
        })
    }

    pub fn has_edits(&self) -> bool {
        self.is_edited || self.members().iter().any(Self::has_edits)
    }

    /// The indentation of the first block map or block list below a key.
    pub(super) fn first_step(&self, of_map: bool) -> Option<usize> {
        let own = self.collection()?;
        if own.is_map == of_map && !self.name.is_empty() && own.step.is_some() {
            return own.step;
        }
        own.members
            .iter()
            .find_map(|inner| inner.first_step(of_map))
    }

    pub(super) fn is_json(&self) -> bool {
        let first = self.members().first();
        self.collection().is_some_and(|own| own.flow.is_some())
            && first.is_some_and(|first| first.key.starts_with('"') || first.is_json())
    }
}
