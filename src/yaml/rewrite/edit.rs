//! The edits to a member. None loses a comment.

use super::member::{Line, Member, Value, comment_in};

impl Member {
    fn quote(written: &str) -> &str {
        &written[..usize::from(written.starts_with(['"', '\'']))]
    }

    /// Changes a one-line scalar, within the quotes that it has. `text` must need no escapes.
    pub fn set_text(&mut self, text: &str) {
        match &self.value {
            Value::Written { raw, .. } if !text.is_empty() && !raw.contains('\n') => {
                let quote = Self::quote(raw);
                self.value = Value::Written {
                    raw: format!("{quote}{text}{quote}"),
                    text: Some(text.to_owned()),
                };
            }
            _ => self.value = Value::String(text.to_owned()),
        }
        self.is_edited = true;
    }

    /// Puts quotes around a scalar that needs no escapes.
    pub fn quote_text(&mut self) {
        if let Value::Written { raw, .. } = &mut self.value {
            *raw = format!("\"{raw}\"");
            self.is_edited = true;
        }
    }

    /// Makes the value an unquoted scalar: a number, `null` or a variable.
    pub fn set_plain(&mut self, text: &str) {
        let mut comments = Vec::new();
        self.collect_inner_comments(&mut comments);
        self.above.append(&mut comments);
        self.value = Value::Written {
            raw: text.to_owned(),
            text: Some(text.to_owned()),
        };
        self.is_edited = true;
    }

    /// Replaces the lines of a block scalar. They come with their indentation.
    pub fn set_block(&mut self, lines: &str) {
        if let Value::Written { raw, .. } = &mut self.value {
            let header = raw.lines().next().unwrap_or_default();
            *raw = format!("{header}\n{}", lines.replace("\r\n", "\n"));
            self.is_edited = true;
        }
    }

    /// Takes the value of `other`. The comments of the old value stay.
    pub fn set_value(&mut self, other: Self) {
        let mut comments = Vec::new();
        self.collect_inner_comments(&mut comments);
        self.above.append(&mut comments);
        (self.value, self.is_edited) = (other.value, true);
        self.gap.clear();
    }

    pub fn rename(&mut self, name: &str) {
        if !self.key.is_empty() {
            self.key = format!("{0}{name}{0}", Self::quote(&self.key));
        }
        (self.name, self.is_edited) = (name.into(), true);
    }

    /// The same key and value, with no comments and no anchor.
    pub fn bare_copy(&self) -> Self {
        let mut copy = Self {
            key: self.key.clone(),
            column: self.column,
            ..Self::new(&self.name, self.value.clone())
        };
        for member in copy.members_mut() {
            *member = member.bare_copy();
        }
        copy
    }

    pub fn insert(&mut self, position: usize, member: Self) {
        if self.is_null() {
            self.value = Self::map("", Vec::new()).value;
        }
        self.is_edited = true;
        if let Some(collection) = self.collection_mut() {
            // `{}` is how an empty block is written, and no choice of style.
            if collection.members.is_empty() {
                collection.flow.take_if(|written| written.len() == 2);
            }
            collection.members.insert(position, member);
        }
    }

    pub fn push(&mut self, member: Self) {
        self.insert(self.members().len(), member);
    }

    /// Gives every member to `edit`, which may add, reorder and exchange them.
    pub fn edit_members(&mut self, edit: impl FnOnce(&mut Vec<Self>)) {
        self.is_edited = true;
        if let Some(collection) = self.collection_mut() {
            edit(&mut collection.members);
        }
    }

    /// Removes the members that `is_kept` refuses. Their comments stay, each on a line of its own.
    pub fn retain(&mut self, mut is_kept: impl FnMut(&mut Self) -> bool) {
        let Some(collection) = self.collection_mut() else {
            return;
        };
        let count = collection.members.len();
        let mut comments = Vec::new();
        collection.members.retain_mut(|member| {
            if !is_kept(member) {
                member.collect_comments(&mut comments);
                return false;
            }
            member.above.splice(0..0, comments.drain(..));
            true
        });
        collection.leftovers.splice(0..0, comments);
        self.is_edited |= self.members().len() != count;
    }

    fn collect_comments(&self, comments: &mut Vec<Line>) {
        let own = self.above.iter().filter(|line| !line.is_blank());
        let own = own.map(|line| line.text.as_str());
        let texts = own.chain(self.gap.lines().chain([&*self.tail]).filter_map(comment_in));
        comments.extend(texts.map(line_of_its_own));
        self.collect_inner_comments(comments);
        let below = self.below.iter().filter(|line| !line.is_blank());
        comments.extend(below.map(|line| line_of_its_own(&line.text)));
    }

    fn collect_inner_comments(&self, comments: &mut Vec<Line>) {
        match &self.value {
            Value::Written { raw, .. } if raw.starts_with(['|', '>']) => {
                comments.extend(raw.lines().next().and_then(comment_in).map(line_of_its_own));
            }
            Value::Collection(collection) => {
                for member in &collection.members {
                    member.collect_comments(comments);
                }
                comments.extend(collection.leftovers.iter().cloned());
            }
            _ => {}
        }
    }

    /// Removes the member at `keys`, and each map on the way that this empties.
    pub fn remove(&mut self, keys: &[&str]) {
        match keys {
            [] => {}
            [key] => self.retain(|member| member.name != *key),
            [key, rest @ ..] if self.at(keys).is_some() => self.retain(|member| {
                if member.name == *key {
                    member.remove(rest);
                    return !member.members().is_empty();
                }
                true
            }),
            _ => {}
        }
    }

    /// Puts a member at `keys`, making the maps on the way. What is new in this map goes to
    /// `position`. Fails if a value on the way is no map, or the key is taken.
    pub fn put(&mut self, keys: &[&str], mut member: Self, position: usize) -> Option<()> {
        let (key, rest) = keys.split_first()?;
        if !self.is_map() && !self.is_null() {
            return None;
        }
        if let Some(parent) = self.at_mut(&[key]) {
            return parent.put(rest, member, parent.members().len());
        }
        member.rename(keys.last()?);
        for key in keys.iter().rev().skip(1) {
            // A blank line sets the whole of the new map apart.
            let blanks = member.above.iter().take_while(|line| line.is_blank());
            let above = member.above.drain(..blanks.count()).collect();
            member = Self {
                above,
                ..Self::map(key, vec![member])
            };
        }
        self.insert(position.min(self.members().len()), member);
        Some(())
    }

    fn detach(&mut self, keys: &[&str]) -> Option<Self> {
        let (key, parents) = keys.split_last()?;
        let holder = self.at_mut(parents)?;
        let position = holder.position(key)?;
        holder.is_edited = true;
        Some(holder.collection_mut()?.members.remove(position))
    }

    fn remove_if_empty(&mut self, keys: &[&str]) {
        if self.at(keys).is_some_and(|map| map.members().is_empty()) {
            self.remove(keys);
        }
    }

    /// Takes out the member at `keys` with its comments. Maps that this empties go.
    pub fn take(&mut self, keys: &[&str]) -> Option<Self> {
        let member = self.detach(keys)?;
        self.remove_if_empty(&keys[..keys.len() - 1]);
        Some(member)
    }

    /// Moves the member at `from` to `to`, and keeps it near its place. Maps that this empties go.
    pub fn move_member(&mut self, from: &[&str], to: &[&str]) -> Option<()> {
        let mut position = self.position(from.first()?)?;
        let member = self.detach(from)?;
        if from.len() > 1 {
            // It goes after the map that it leaves, and after those that were above it there.
            let later = self.members()[position + 1..].iter();
            position += 1 + later
                .take_while(|other| other.is_edited && other.offset < member.offset)
                .count();
        }
        self.put(to, member, position)?;
        self.remove_if_empty(&from[..from.len() - 1]);
        Some(())
    }

    /// Turns a map into a list of maps, each with an old key and its value, sorted by the key.
    pub fn map_to_list(&mut self, key_name: &str, value_name: &str) {
        let Some(collection) = self.collection_mut() else {
            return;
        };
        collection.members.sort_by(|a, b| a.name.cmp(&b.name));
        (collection.is_map, collection.step) = (false, None);
        for slot in &mut collection.members {
            let mut value = std::mem::take(slot);
            let mut key = Self::string(key_name, &value.name);
            if value.key.starts_with(['"', '\'', '$']) || value.key.starts_with("--") {
                key.value = Value::Written {
                    raw: value.key.clone(),
                    text: Some(value.name.to_string()),
                };
            }
            // A suppression covers its own line, or else the whole item below it.
            if let Some(comment) = comment_in(&value.tail).filter(|text| text.contains("capilint:"))
            {
                value.above.push(line_of_its_own(comment));
                value.tail.clear();
            }
            value.key.clear();
            value.name = value_name.into();
            *slot = Self {
                above: std::mem::take(&mut value.above),
                ..Self::map("", Vec::new())
            };
            slot.edit_members(|members| members.extend([key, value]));
        }
        self.is_edited = true;
    }

    /// The other way round. Fails unless each item is a map of just those two keys, with a key of its own.
    pub fn list_to_map(&mut self, key_name: &str, value_name: &str) -> Option<()> {
        let collection = self.collection_mut()?;
        (collection.is_map, collection.step) = (true, None);
        for item in &mut collection.members {
            let key = item
                .at(&[key_name])
                .filter(|_| item.members().len() == 2 && !item.has_anchor())?;
            let name = key.text().filter(|_| !key.has_anchor())?.to_owned();
            let mut value = item.detach(&[value_name])?;
            let mut comments = Vec::new();
            item.collect_comments(&mut comments);
            value.above.splice(0..0, comments);
            value.key.clear();
            value.name = name.into();
            *item = value;
        }
        self.is_edited = true;
        (!self.has_repeated_key()).then_some(())
    }
}

fn line_of_its_own(comment: &str) -> Line {
    Line {
        indent: 0,
        text: comment.to_owned(),
    }
}
