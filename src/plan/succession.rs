//! Which deployer of the new state each old one has become.

use std::ffi::OsStr;
use std::hash::Hash;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::project::Deployer;

/// Tells a deployer from every other for as long as its state is open.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Handle(usize);

impl Handle {
    pub fn of(deployer: &Arc<Deployer>) -> Self {
        Self(Arc::as_ptr(deployer).addr())
    }
}

type Deployers<'d> = Vec<&'d Arc<Deployer>>;

#[derive(Default)]
pub struct Succession<'d> {
    next: FxHashMap<Handle, &'d Arc<Deployer>>,
    /// The folder that each old management cluster has now.
    managements: FxHashMap<&'d Path, &'d Path>,
    /// Those that are only in a file: their parent has dropped them, or has not yet listed them.
    strays: FxHashSet<Handle>,
}

impl<'d> Succession<'d> {
    pub fn new(new: &'d [Arc<Deployer>], old: &'d [Arc<Deployer>]) -> Self {
        let mut succession = Self {
            managements: pair_managements(new, old),
            ..Self::default()
        };
        let (mut added, mut removed) = (Vec::from_iter(new), Vec::from_iter(old));
        // Sites may use the same names, so those with the likest paths are paired first.
        for depth in [usize::MAX, 4, 3, 2, 0] {
            let key = |deployer: &'d Deployer, management: Option<&'d Path>| {
                let origin: Vec<&OsStr> = deployer.origin.iter().rev().take(depth).collect();
                (
                    &deployer.kind,
                    &deployer.name,
                    &deployer.namespace,
                    management,
                    origin,
                )
            };
            let pairs = pair(
                (&mut added, &|new| key(new, new.management.as_deref())),
                (&mut removed, &|old| {
                    key(old, succession.management_now(old))
                }),
                &|_, _| true,
            );
            succession.extend(pairs);
        }
        let key = |deployer: &'d Deployer| (&deployer.kind, &deployer.name);
        let pairs = pair((&mut added, &key), (&mut removed, &key), &|new, old| {
            may_agree(new.namespace.as_deref(), old.namespace.as_deref())
                && may_agree(new.management.as_deref(), succession.management_now(old))
        });
        succession.extend(pairs);
        succession.find_strays(old);
        succession
    }

    fn extend(&mut self, pairs: Vec<[&'d Arc<Deployer>; 2]>) {
        self.next
            .extend(pairs.into_iter().map(|[new, old]| (Handle::of(old), new)));
    }

    fn find_strays(&mut self, old: &'d [Arc<Deployer>]) {
        let kept: FxHashSet<Handle> = self.next.values().map(|new| Handle::of(new)).collect();
        for before in old {
            let Some(now) = self.of(before) else {
                continue;
            };
            let is_loose = |own: &Deployer| own.parent.is_none() && own.management.is_none();
            if before.parent.is_some() && is_loose(now) {
                self.strays.insert(Handle::of(now));
            } else if is_loose(before)
                && now
                    .parent
                    .as_ref()
                    .is_some_and(|above| kept.contains(&Handle::of(above)))
            {
                self.strays.insert(Handle::of(before));
            }
        }
        for before in old {
            if self.is_stray(before) || self.of(before).is_some_and(|now| self.is_stray(now)) {
                self.next.remove(&Handle::of(before));
            }
        }
    }

    pub fn of(&self, old: &Arc<Deployer>) -> Option<&'d Arc<Deployer>> {
        self.next.get(&Handle::of(old)).copied()
    }

    /// Whether it never reaches a cluster, in whichever state it is.
    pub fn is_stray(&self, deployer: &Arc<Deployer>) -> bool {
        self.strays.contains(&Handle::of(deployer))
            || deployer
                .parent
                .as_ref()
                .is_some_and(|above| self.is_stray(above))
    }

    fn management_now<'a>(&self, old: &'a Deployer) -> Option<&'a Path>
    where
        'd: 'a,
    {
        let folder = old.management.as_deref()?;
        Some(self.managements.get(folder).copied().unwrap_or(folder))
    }

    /// Whether a new deployer may apply to the cluster that an old one did.
    pub fn shares_site(&self, new: &Deployer, old: &Deployer) -> bool {
        new.destination == old.destination
            && may_agree(new.management.as_deref(), self.management_now(old))
    }
}

fn may_agree<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
    a.zip(b).is_none_or(|(a, b)| a == b)
}

/// By their folders; then by those folders' names; and the last two that are left are one that has moved.
fn pair_managements<'d>(
    new: &'d [Arc<Deployer>],
    old: &'d [Arc<Deployer>],
) -> FxHashMap<&'d Path, &'d Path> {
    let [mut added, mut removed] = [new, old].map(|deployers| {
        let roots = deployers
            .iter()
            .filter(|own| own.parent.is_none() && own.management.is_some());
        Vec::from_iter(roots)
    });
    let mut pairs = Vec::new();
    for depth in [usize::MAX, 2, 1, 0] {
        let key = |root: &'d Deployer| {
            let names = root
                .management
                .iter()
                .flat_map(|folder| folder.iter().rev());
            Vec::from_iter(names.take(depth))
        };
        if depth > 0 || (added.len(), removed.len()) == (1, 1) {
            pairs.extend(pair((&mut added, &key), (&mut removed, &key), &|_, _| true));
        }
    }
    let folders = |[new, old]: [&'d Arc<Deployer>; 2]| {
        Some((old.management.as_deref()?, new.management.as_deref()?))
    };
    pairs.into_iter().filter_map(folders).collect()
}

type Side<'a, 'd, K> = (&'a mut Deployers<'d>, &'a dyn Fn(&'d Deployer) -> K);

/// Takes out of both lists those that have one key and fit, each new one with its old one.
fn pair<'d, K: Hash + Eq>(
    (added, new_key): Side<'_, 'd, K>,
    (removed, old_key): Side<'_, 'd, K>,
    fits: &dyn Fn(&Deployer, &Deployer) -> bool,
) -> Vec<[&'d Arc<Deployer>; 2]> {
    let mut waiting: FxHashMap<K, Deployers> = FxHashMap::default();
    for &old in removed.iter().rev() {
        waiting.entry(old_key(old)).or_default().push(old);
    }
    let mut pairs = Vec::new();
    added.retain(|&new| {
        let found = waiting.get_mut(&new_key(new)).and_then(|candidates| {
            let position = candidates.iter().rposition(|old| fits(new, old))?;
            Some(candidates.remove(position))
        });
        pairs.extend(found.map(|old| [new, old]));
        found.is_none()
    });
    let paired: FxHashSet<Handle> = pairs.iter().map(|pair| Handle::of(pair[1])).collect();
    removed.retain(|old| !paired.contains(&Handle::of(old)));
    pairs
}
