//! Which Kubernetes releases each Cluster API release supports.

use std::sync::LazyLock;

use super::releases::Releases;
use crate::grammar::version::Release;

/// The release that upstream plans to be the first that does not serve v1beta1.
pub const V1BETA1_ENDS: Release = Release::v1(16);

struct Row {
    capi: Release,
    kubernetes: Releases,
    patches: &'static str,
}

fn rows() -> impl Iterator<Item = &'static Row> {
    static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
        let rows = super::rows(include_str!("../../rules/tables/support.txt"));
        rows.filter_map(Row::parse).collect()
    });
    ROWS.iter()
}

impl Row {
    fn parse(row: &'static str) -> Option<Self> {
        let mut words = row.splitn(3, ' ');
        Some(Self {
            capi: Release::parse(words.next()?)?,
            kubernetes: Releases::parse(words.next()?),
            patches: words.next().unwrap_or_default(),
        })
    }
}

/// `None` for a release outside the table.
pub fn kubernetes_for(capi: Release) -> Option<Releases> {
    rows()
        .find(|row| row.capi == capi)
        .map(|row| row.kubernetes)
}

/// The first version that supports a Kubernetes release, such as `1.12.1`.
pub fn cluster_api_for(kubernetes: Release) -> Option<String> {
    let row = rows().find(|row| row.kubernetes.contains(kubernetes))?;
    let start = format!("{kubernetes}@");
    Some(
        match row
            .patches
            .split(' ')
            .find_map(|fact| fact.strip_prefix(&start))
        {
            Some(patch) => format!("{}.{patch}", row.capi),
            None => row.capi.to_string(),
        },
    )
}

/// The patch from which a release supports a Kubernetes release that it did not support at first.
pub fn first_patch(capi: Release, kubernetes: Release) -> Option<u64> {
    let (row, start) = (
        rows().find(|row| row.capi == capi)?,
        format!("{kubernetes}@"),
    );
    let mut facts = row.patches.split(' ');
    facts.find_map(|fact| fact.strip_prefix(&start)?.parse().ok())
}

pub fn newest_kubernetes() -> Release {
    rows()
        .filter_map(|row| row.kubernetes.last)
        .max()
        .unwrap_or(Release::v1(0))
}

/// The first Cluster API release that runs a Kubernetes release; `None` if only one beyond the table does.
pub fn first_to_run(kubernetes: Release) -> Option<Release> {
    rows()
        .find(|row| row.kubernetes.last >= Some(kubernetes))
        .map(|row| row.capi)
}
