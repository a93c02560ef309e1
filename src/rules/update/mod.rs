//! Changes judged against the old state.

pub mod class;
pub mod harm;
pub mod immutable;
pub mod versions;

use crate::model::Field;
use crate::view::{self, Args, Component};

/// The first place where `new` certainly differs from `old`. A missing field equals an empty one,
/// as it does in Go. Across API versions only what both spell alike is compared, so that a
/// migration is no change.
fn difference<'a>(
    new: Field<'a>,
    old: Field<'a>,
    is_default: &dyn Fn(Field) -> bool,
) -> Option<Field<'a>> {
    let is_migration = new.dialect() != old.dialect();
    // v1beta1 cannot tell `false` and 0 from a missing field, and a dump leaves them out.
    let is_zero = |field: Field| {
        (new.dialect().is_older() || is_migration)
            && (field.bool() == Ok(false) || field.int() == Ok(0))
    };
    let has_content = |field: Field| {
        field
            .has_content()
            .map(|filled| filled && !is_default(field) && !is_zero(field))
    };
    if matches!(
        (has_content(new), has_content(old)),
        (Err(_), _) | (_, Err(_)) | (Ok(false), Ok(false))
    ) {
        return None;
    }
    if new.is_args() && is_migration {
        return args_difference(new, old);
    }
    let nodes = [new, old].map(Field::written);
    if nodes.iter().flatten().any(|node| node.is_map()) {
        let shared = |key: &'a str| {
            !is_migration
                || (new.get(key).written().is_some() && old.get(key).written().is_some())
                || STABLE_KEYS.contains(&key)
        };
        let keys = new
            .entries()
            .chain(old.entries())
            .map(Field::name)
            .filter(|key| shared(key));
        return keys
            .into_iter()
            .find_map(|key| difference(new.get(key), old.get(key), is_default));
    }
    match nodes {
        [Some(a), Some(b)] if a.is_list() && b.is_list() && a.items().len() == b.items().len() => {
            new.items()
                .zip(old.items())
                .find_map(|(new, old)| difference(new, old, is_default))
        }
        [Some(a), Some(b)]
            if a.is_unknown()
                || b.is_unknown()
                || a.is_open()
                || b.is_open()
                || a.same_value(b) =>
        {
            None
        }
        _ if view::seconds(new).is_ok_and(|seconds| view::seconds(old) == Ok(seconds)) => None,
        _ => Some(new),
    }
}

/// Keys that both API versions have, so that adding or removing one is a change even in a migration.
const STABLE_KEYS: [&str; 8] = [
    "extraArgs",
    "files",
    "kubeletExtraArgs",
    "mounts",
    "ntp",
    "postKubeadmCommands",
    "preKubeadmCommands",
    "users",
];

fn args_difference<'a>(new: Field<'a>, old: Field<'a>) -> Option<Field<'a>> {
    let pairs = |field: Field<'a>| {
        let args = Args {
            component: Component::Kubelet,
            owner: field,
            field,
        };
        let mut pairs = args
            .iter()
            .map(|arg| Ok((arg.name.str()?, arg.value.str()?)))
            .collect::<crate::model::Read<Vec<_>>>();
        pairs.iter_mut().for_each(|pairs| pairs.sort_unstable());
        pairs
    };
    matches!((pairs(new), pairs(old)), (Ok(a), Ok(b)) if a != b).then_some(new)
}

fn changed<'a>(new: Field<'a>, old: Field<'a>) -> Option<Field<'a>> {
    difference(new, old, &|_| false)
}
