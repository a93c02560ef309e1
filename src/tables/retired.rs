//! API versions that were gone before the field tables start.

use crate::grammar::version::Release;
use crate::model::Object;

pub struct LastServed {
    /// The product's own release.
    pub release: Release,
    /// The Cluster API release that it was built on.
    pub capi: Release,
}

/// `product` is `cluster-api`, or a built-in provider's name.
pub fn last_served(product: &str, object: &Object) -> Option<LastServed> {
    let start = format!("{product} {} ", object.version);
    let mut rows = super::rows(include_str!("../../rules/tables/retired.txt"));
    let (release, capi) = rows
        .find_map(|row| row.strip_prefix(&start))?
        .split_once(' ')?;
    Some(LastServed {
        release: Release::parse(release)?,
        capi: Release::parse(capi)?,
    })
}
