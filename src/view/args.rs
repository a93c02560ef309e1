//! A component's flags: `extraArgs` as a map or a list of names and values, or a list of `name=value`.

use super::arg::{Arg, Component, Form};
use crate::grammar::version::Release;
use crate::model::{Field, OrDefault, Read, Skip, each};
use crate::yaml::{Digest, Node};

/// The Kubernetes release that the nodes run.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    pub release: Release,
    /// Where it is written; `None` if it comes from the command line.
    pub field: Option<Field<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Args<'a> {
    pub component: Component,
    /// The map that holds the arguments, such as `apiServer` or `nodeRegistration`.
    pub owner: Field<'a>,
    pub field: Field<'a>,
    pub form: Form,
    pub target: Option<Target<'a>>,
    /// Rules ask for far more flags than are ever set, and this settles most of that.
    pub(super) sketch: Sketch,
}

/// A bit for each name in a list of flags. Names may share a bit, so it only proves absence.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sketch(u128);

impl Sketch {
    const ANY: Self = Self(u128::MAX);

    #[inline]
    fn of_name(name: &str) -> Self {
        Self(1 << (Digest::of(name).rough() % 128))
    }

    pub(super) fn of(list: Field, form: Form) -> Self {
        match (list.written(), form) {
            _ if !list.is_closed() => Self::ANY,
            (None, _) => Self(0),
            (Some(list), Form::Kubeadm) => Self::of_names(list),
            _ => Self::ANY,
        }
    }

    fn of_names(list: &Node) -> Self {
        let listed = list.items().iter().map(known_name);
        let mapped = list
            .entries()
            .map(|entry| (!entry.key_is_unknown()).then_some(&*entry.key));
        let names = listed
            .chain(mapped)
            .map(|name| name.map_or(Self::ANY, Self::of_name));
        Self(names.fold(0, |bits, name| bits | name.0))
    }

    #[inline]
    fn lacks(self, flag: &str) -> bool {
        self.0 & Self::of_name(flag).0 == 0
    }
}

fn known_name(item: &Node) -> Option<&str> {
    item.known_str("name")
}

impl<'a> Args<'a> {
    pub fn new(
        component: Component,
        owner: Field<'a>,
        field: Field<'a>,
        form: Form,
        target: Option<Target<'a>>,
    ) -> Self {
        Self {
            component,
            owner,
            field,
            form,
            target,
            sketch: Sketch::of(field, form),
        }
    }

    pub fn release(&self) -> Option<Release> {
        self.target.map(|target| target.release)
    }

    pub fn iter(&self) -> impl Iterator<Item = Arg<'a>> + Clone + use<'a> {
        self.filtered(None)
    }

    /// Every argument for one flag.
    #[inline]
    pub fn all<'f>(&self, flag: &'f str) -> impl Iterator<Item = Arg<'a>> + Clone + use<'a, 'f> {
        self.filtered(Some(flag))
    }

    #[inline]
    fn filtered<'f>(&self, flag: Option<&'f str>) -> Iter<'a, 'f> {
        let is_hopeless = flag.is_some_and(|flag| self.sketch.lacks(flag));
        Iter {
            list: self.field,
            component: self.component,
            form: self.form,
            flag,
            next: if is_hopeless { Iter::DONE } else { 0 },
        }
    }

    /// The argument that takes effect for a flag: the last.
    #[inline]
    pub fn get(&self, flag: &str) -> Read<Arg<'a>> {
        if self.sketch.lacks(flag) {
            return Err(Skip::Absent);
        }
        self.search(flag).map(|(arg, _)| arg)
    }

    /// The one argument for a flag. Some kubeadm releases sort repeats by value, so any may win.
    #[inline]
    pub fn only(&self, flag: &str) -> Read<Arg<'a>> {
        if self.sketch.lacks(flag) {
            return Err(Skip::Absent);
        }
        match self.search(flag)? {
            (arg, 1) => Ok(arg),
            _ => Err(Skip::Unknown),
        }
    }

    /// The last argument for a flag, and how many there are.
    fn search(&self, flag: &str) -> Read<(Arg<'a>, usize)> {
        let mut all = self.all(flag);
        if let Some(first) = all.next() {
            return Ok(all.zip(2..).last().unwrap_or((first, 1)));
        }
        self.field.closed()?;
        each(self.iter(), |arg| arg.written_name().map(drop))?;
        Err(Skip::Absent)
    }

    #[inline]
    pub fn has(&self, flag: &str) -> Read<bool> {
        Ok(self.get(flag).optional()?.is_some())
    }

    /// False only if it is certain that no two items of a list have one name.
    pub fn may_repeat(&self) -> bool {
        let items = self.field.items().len();
        items > 1
            && (self.sketch.0 == Sketch::ANY.0 || (self.sketch.0.count_ones() as usize) < items)
    }

    /// Whether it is certain that no other flag is set.
    pub fn has_only(&self, flags: &[&str]) -> bool {
        let Some(list) = self.field.written() else {
            return self.field.is_closed();
        };
        let mut listed = list.items().iter().map(known_name);
        self.field.is_closed()
            && listed.all(|name| name.is_some_and(|name| flags.contains(&name)))
            && list.entries().all(|entry| flags.contains(&&*entry.key))
    }

    /// The value of a flag as it is written.
    pub fn value(&self, flag: &str) -> Read<&'a str> {
        let arg = self.get(flag)?;
        arg.value.str()?;
        arg.written_value()
    }
}

#[derive(Clone)]
struct Iter<'a, 'f> {
    list: Field<'a>,
    component: Component,
    form: Form,
    /// If set, the arguments for other flags are left out.
    flag: Option<&'f str>,
    next: usize,
}

impl<'a> Iterator for Iter<'a, '_> {
    type Item = Arg<'a>;

    #[inline]
    fn next(&mut self) -> Option<Arg<'a>> {
        if self.next == Self::DONE {
            return None;
        }
        self.advance()
    }
}

impl<'a> Iter<'a, '_> {
    const DONE: usize = usize::MAX;

    /// Settles most items of a list by the length of their name, before any cursor is made.
    fn is_for_another_flag(&self, list: &Node) -> bool {
        let (Some(flag), Form::Kubeadm) = (self.flag, self.form) else {
            return false;
        };
        let name = list.items().get(self.next).and_then(known_name);
        name.is_some_and(|name| name.len() != flag.len())
    }

    fn advance(&mut self) -> Option<Arg<'a>> {
        let (list, component, form) = (self.list.written()?, self.component, self.form);
        loop {
            if self.is_for_another_flag(list) {
                self.next += 1;
                continue;
            }
            let (name, item) = match (self.list.item(self.next), form) {
                (Some(item), Form::Kubeadm) => (item.get("name"), item),
                (Some(item), _) => (item, item),
                (None, _) => {
                    let entry = list.written_entries().get(self.next)?;
                    let value = self.list.enter(entry);
                    if entry.lost.is_some() || value.node().is_err() {
                        self.next += 1;
                        continue;
                    }
                    (value.key(), value)
                }
            };
            self.next += 1;
            let mut arg = Arg {
                name,
                value: item,
                item,
                component,
                form,
            };
            if self.flag.is_none_or(|flag| arg.is(flag)) {
                if form == Form::Kubeadm && list.is_list() {
                    arg.value = item.get("value");
                }
                return Some(arg);
            }
        }
    }
}
