//! What a management cluster's providers are called, and which gates and contracts their releases have.

use std::sync::LazyLock;

use super::releases::Releases;
use crate::grammar::version::Release;
use crate::model::Read;

/// The first release of Cluster API with the v1beta2 contract.
pub const V1BETA2_STARTS: Release = Release::v1(11);
/// One upgrade may add this many minors to the core and the kubeadm providers.
pub const MOST_MINORS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ProviderType {
    Core,
    Bootstrap,
    ControlPlane,
    Infrastructure,
    Ipam,
    RuntimeExtension,
    Addon,
}

impl ProviderType {
    /// As clusterctl and the operator write each.
    pub const ALL: [(&str, Self); 7] = [
        ("CoreProvider", Self::Core),
        ("BootstrapProvider", Self::Bootstrap),
        ("ControlPlaneProvider", Self::ControlPlane),
        ("InfrastructureProvider", Self::Infrastructure),
        ("IPAMProvider", Self::Ipam),
        ("RuntimeExtensionProvider", Self::RuntimeExtension),
        ("AddonProvider", Self::Addon),
    ];

    pub fn kind(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    /// In any case, and with or without `Provider`.
    pub fn loosely(text: &str) -> Option<Self> {
        let word = text.strip_suffix("Provider").unwrap_or(text);
        let is_it = |kind: &str| kind.trim_end_matches("Provider").eq_ignore_ascii_case(word);
        Self::ALL.iter().find(|it| is_it(it.0)).map(|it| it.1)
    }

    /// The type of provider that serves an API group such as `bootstrap.cluster.x-k8s.io`.
    pub fn of_group(group: &str) -> Option<Self> {
        Self::loosely(group.split('.').next()?.trim_end_matches('s'))
    }
}

/// The words of each row that starts with `keyword`.
fn rows(keyword: &'static str) -> impl Iterator<Item = &'static [&'static str]> + Clone {
    static ROWS: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
        let rows = super::rows(include_str!("../../rules/tables/management.txt"));
        rows.map(|row| row.split(' ').collect()).collect()
    });
    ROWS.iter()
        .filter(move |row| row[0] == keyword)
        .map(|row| &row[1..])
}

/// The names that clusterctl knows without being told.
pub fn listed(of_type: ProviderType) -> impl Iterator<Item = &'static str> + Clone {
    let own = rows("listed").filter(move |row| row[0] == of_type.kind());
    own.flat_map(|row| row[1..].iter().copied())
}

pub fn is_listed(of_type: ProviderType, name: &str) -> bool {
    listed(of_type).any(|listed| listed == name)
}

/// clusterctl's name for a built-in provider.
pub fn clusterctl_name(table: &'static str) -> &'static str {
    rows("called")
        .find(|row| row[0] == table)
        .map_or(table, |row| row[1])
}

/// `None` if the table does not know the release.
pub fn has_v1beta2_contract(provider: &str, release: Release) -> Option<bool> {
    let row = rows("contract").find(|row| row[0] == provider)?;
    let named = Release::parse(row[2])?;
    match row[1] {
        "v1beta2" => Some(release >= named),
        _ => (release <= named).then_some(false),
    }
}

#[derive(Clone, Copy)]
pub struct Gate {
    product: &'static str,
    pub name: &'static str,
    pub variable: &'static str,
    /// Unless the variable says otherwise.
    pub is_on: bool,
    /// The program's own default is on, and only its manifest turns it off.
    pub is_on_without_flag: bool,
    releases: Releases,
}

/// The gates that some object needs.
pub fn gates() -> impl Iterator<Item = Gate> {
    rows("gate").map(|row| Gate {
        product: row[0],
        name: row[1],
        variable: row[2],
        is_on: row[3] == "on",
        is_on_without_flag: row[3] == "off-by-flag",
        releases: Releases::parse(row[4]),
    })
}

/// A later release may have turned a gate on, so only one that is in the table has an answer.
pub fn gate(product: &str, name: &str, release: Read<Release>) -> Option<Gate> {
    let mut own = gates().filter(|gate| (gate.product, gate.name) == (product, name));
    own.find(|gate| release.is_ok_and(|release| gate.releases.contains(release)))
}

/// Every gate that a release of Cluster API's own managers accepts; with no release, those of any.
pub fn core_gates(release: Read<Release>) -> Option<Vec<&'static str>> {
    let is_in = |row: &&[&str]| release.map_or(true, |it| Releases::parse(row[0]).contains(it));
    let known = rows("accepts").filter(is_in).flat_map(|row| &row[1..]);
    Some(Vec::from_iter(known.copied())).filter(|known| !known.is_empty())
}
