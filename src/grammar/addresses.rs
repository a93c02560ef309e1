//! Sets of IP addresses, as pools write them: single addresses, ranges and CIDRs.

use std::net::{IpAddr, Ipv6Addr};

use super::net::{self, Cidr};

/// Sorted ranges that do not touch, each with its first and its last number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Addresses(Vec<(u128, u128)>);

/// Both families share one line of numbers.
pub fn number(address: IpAddr) -> u128 {
    match address {
        IpAddr::V4(v4) => v4.to_ipv6_mapped().to_bits(),
        IpAddr::V6(v6) => v6.to_bits(),
    }
}

pub fn address(number: u128) -> IpAddr {
    Ipv6Addr::from_bits(number).to_canonical()
}

fn ends(subnet: Cidr) -> (u128, u128) {
    let first = number(subnet.nth(0));
    (
        first,
        first | !u128::MAX.checked_shl(subnet.host_bits()).unwrap_or(0),
    )
}

impl Addresses {
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(subnet) = Cidr::parse(text) {
            return Some(Self(vec![ends(subnet)]));
        }
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        Self::between(net::parse_ip(first)?, net::parse_ip(last)?)
    }

    pub fn between(first: IpAddr, last: IpAddr) -> Option<Self> {
        (first.is_ipv4() == last.is_ipv4() && first <= last)
            .then(|| Self(vec![(number(first), number(last))]))
    }

    /// A subnet's own address, and in IPv4 its broadcast address.
    pub fn reserved_in(subnet: Cidr) -> Self {
        let (first, last) = ends(subnet);
        let last = if subnet.address.is_ipv4() {
            last
        } else {
            first
        };
        Self::union(vec![Self(vec![(first, first), (last, last)])])
    }

    pub fn union(sets: Vec<Self>) -> Self {
        let mut ranges: Vec<_> = sets.into_iter().flat_map(|set| set.0).collect();
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1.saturating_add(1);
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        Self(ranges)
    }

    pub fn without(&self, other: &Self) -> Self {
        let mut left = Vec::new();
        for &(first, last) in &self.0 {
            let gaps = &other.0[other.0.partition_point(|gap| gap.1 < first)..];
            let mut next = Some(first);
            for gap in gaps.iter().take_while(|gap| gap.0 <= last) {
                left.extend(next.filter(|&it| it < gap.0).map(|it| (it, gap.0 - 1)));
                next = gap.1.checked_add(1);
            }
            left.extend(next.filter(|&it| it <= last).map(|it| (it, last)));
        }
        Self(left)
    }

    pub fn ranges(&self) -> impl Iterator<Item = (u128, u128)> {
        self.0.iter().copied()
    }

    pub fn first(&self) -> Option<IpAddr> {
        self.0.first().map(|range| address(range.0))
    }

    pub fn count(&self) -> u128 {
        let sizes = self
            .ranges()
            .map(|(first, last)| (last - first).saturating_add(1));
        sizes.fold(0, u128::saturating_add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(texts: &[&str]) -> Addresses {
        Addresses::union(
            texts
                .iter()
                .map(|it| Addresses::parse(it).unwrap())
                .collect(),
        )
    }

    #[test]
    fn the_three_forms_join_and_subtract_as_addresses() {
        let pool = set(&["10.0.0.8/30", "10.0.0.10-10.0.0.20", "10.0.0.21"]);
        assert_eq!(pool, set(&["10.0.0.8-10.0.0.21"]));
        let left = pool.without(&set(&["10.0.0.0-10.0.0.8", "10.0.0.15", "10.0.0.21/32"]));
        assert_eq!(left, set(&["10.0.0.9-10.0.0.14", "10.0.0.16-10.0.0.20"]));
        assert_eq!(left.count(), 11);
        assert_eq!(set(&["::/0"]).without(&set(&["::/0"])).count(), 0);
        assert_eq!(set(&["::/0"]).count(), u128::MAX);
        assert_eq!(
            ["10.0.0.2-10.0.0.1", "10.0.0.1-::1"].map(Addresses::parse),
            [None, None]
        );
    }
}
