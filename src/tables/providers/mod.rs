//! The built-in providers. Each has one table, parsed when one of its kinds is first met.
//! `docs/adding-a-provider.md` describes the notation.

mod kind;
mod list;
mod rows;

pub use kind::ProviderKind;
pub use list::{ALL, Provider};
pub use rows::{Effect, Row, Verb};

use crate::grammar::spelling;
use crate::grammar::version::Release;
use crate::model::{Kind, Object, is_provider_group};

/// Every built-in kind with this name, in any group and version.
pub fn named(kind: &str) -> impl Iterator<Item = &'static ProviderKind> + Clone {
    let kinds = list::claiming(kind).flat_map(Provider::kinds);
    kinds.filter(move |known| known.name() == kind)
}

/// The built-in kind with an object's group, kind and version.
pub fn kind_of(object: &Object) -> Option<&'static ProviderKind> {
    if object.kind != Kind::Other || !is_provider_group(&object.group) {
        return None;
    }
    named(&object.kind_name)
        .find(|known| known.version() == object.version && known.group() == object.group)
}

/// Whether the newest release dropped this API version and brought the next, so that nobody could move ahead of it.
pub fn is_cut_off(kind: &ProviderKind) -> bool {
    let Some(last) = kind.releases().next() else {
        return false;
    };
    let mut others = named(kind.name()).filter(|other| other.group() == kind.group());
    Some(last) != kind.known_releases().last
        && others.all(|other| {
            other.version() == kind.version() || !other.releases().any(|at| at <= last)
        })
}

/// Whether no known release gives an object a value at these keys unless it is written there.
pub fn never_adds(object: &Object, keys: &[impl AsRef<str>]) -> bool {
    let Some(kind) = kind_of(object) else {
        return false;
    };
    let has_default = |release| {
        let mut shape = kind.shape(release);
        for key in keys.iter().map(AsRef::as_ref) {
            match shape.child(key).or(shape.element.as_deref()) {
                Some(inner) if inner.default.is_none() => shape = inner,
                found => return found.is_some(),
            }
        }
        false
    };
    !kind.has(Verb::Mutates) && !kind.releases().chain(kind.preview()).any(has_default)
}

/// The release of each provider, where the user or the repository names one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProviderVersions([Option<Release>; list::COUNT]);

impl Default for ProviderVersions {
    fn default() -> Self {
        Self([None; list::COUNT])
    }
}

impl ProviderVersions {
    pub fn from_fn(release_of: &dyn Fn(&Provider) -> Option<Release>) -> Self {
        Self(ALL.each_ref().map(release_of))
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    pub fn set(&mut self, name: &str, release: Release) -> Result<(), String> {
        let Some(position) = ALL.iter().position(|provider| provider.name == name) else {
            let help = spelling::suggest(name, ALL.iter().map(|provider| provider.name));
            return Err(format!("`{name}` is not a built-in provider; {help}"));
        };
        self.0[position] = Some(release);
        Ok(())
    }

    pub fn named(&self, name: &str) -> Option<Release> {
        self.0[ALL.iter().position(|provider| provider.name == name)?]
    }

    /// Makes a provider's release at least this one.
    pub fn raise(&mut self, name: &str, release: Release) {
        for (own, _) in self
            .0
            .iter_mut()
            .zip(&ALL)
            .filter(|(_, it)| it.name == name)
        {
            *own = (*own).max(Some(release));
        }
    }

    /// These, and for the other providers those of `fallback`.
    pub fn or(self, fallback: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at].or(fallback.0[at])))
    }

    /// The release that is named, else the newest final one that is known.
    pub fn assumed(&self, kind: &ProviderKind) -> Release {
        let newest = kind.known_releases().last;
        self.of(kind).or(newest).expect("a table has releases")
    }

    pub fn of(&self, kind: &ProviderKind) -> Option<Release> {
        Some(kind.skip_gap(self.0[kind.provider_index]?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_is_found_and_loads_for_every_release() {
        for kind in ALL.iter().flat_map(Provider::kinds) {
            let is_found = named(kind.name()).any(|found| std::ptr::eq(found, kind));
            assert!(is_found, "no prefix leads to {}", kind.name());
            assert!(is_provider_group(kind.group()), "{}", kind.group());
            for release in kind.releases().chain(kind.preview()) {
                assert!(kind.shape(release).property("metadata").is_some());
            }
        }
    }

    #[test]
    fn every_hand_kept_row_names_fields_that_exist() {
        let mut unknown = Vec::new();
        for provider in &ALL {
            for block in rows::blocks(provider.table.text()) {
                let covers =
                    |kind: &&ProviderKind| block.covers(kind.group(), kind.name(), kind.version());
                let kinds: Vec<_> = provider.kinds().iter().filter(covers).collect();
                for name in &block.kinds {
                    let name = name.split(['.', '@']).next().unwrap();
                    if !kinds.iter().any(|kind| kind.name() == name) {
                        unknown.push(name.to_owned());
                    }
                }
                for row in &block.rows {
                    let row = Row::parse(row, &provider.table);
                    if row.verb == Verb::Value
                        && let Some(pattern) = &row.shape().pattern
                    {
                        assert!(pattern.matches("").is_some(), "{}", pattern.source);
                    }
                    for path in row.paths() {
                        if !kinds.iter().any(|kind| kind.has_path(&path)) {
                            unknown.push(format!("{}: {path}", block.kinds[0]));
                        }
                    }
                }
            }
        }
        assert!(unknown.is_empty(), "{unknown:#?}");
    }
}
