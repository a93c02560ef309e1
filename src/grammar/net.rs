//! Addresses, ranges and URLs, as Kubernetes reads them.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

/// Kubernetes still accepts leading zeros in an IPv4 address.
pub fn parse_ip(text: &str) -> Option<IpAddr> {
    text.parse().ok().or_else(|| {
        let octet = |part: &str| part.parse::<u8>().ok().filter(|_| !part.starts_with('+'));
        let octets: [u8; 4] = text
            .split('.')
            .map(octet)
            .collect::<Option<Vec<_>>>()?
            .try_into()
            .ok()?;
        Some(Ipv4Addr::from(octets).into())
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cidr {
    pub address: IpAddr,
    pub prefix: u32,
}

impl Cidr {
    pub fn parse(text: &str) -> Option<Self> {
        let (address, prefix) = text.split_once('/')?;
        let cidr = Self {
            address: parse_ip(address)?,
            prefix: prefix.parse().ok().filter(|_| !prefix.starts_with('+'))?,
        };
        (cidr.prefix <= cidr.width()).then_some(cidr)
    }

    /// Go's own parser, which unlike kubeadm's refuses a leading zero.
    pub fn parse_strictly(text: &str) -> Option<Self> {
        text.split_once('/')?.0.parse::<IpAddr>().ok()?;
        Self::parse(text)
    }

    /// The address that lies `offset` after the start of the range.
    pub fn nth(self, offset: u32) -> IpAddr {
        let start = |bits: u128| bits & u128::MAX.checked_shl(self.host_bits()).unwrap_or(0);
        let nth = |bits| start(bits).wrapping_add(offset.into());
        match self.address {
            IpAddr::V4(v4) => Ipv4Addr::from_bits(nth(v4.to_bits().into()) as u32).into(),
            IpAddr::V6(v6) => Ipv6Addr::from_bits(nth(v6.to_bits())).into(),
        }
    }

    fn width(self) -> u32 {
        if self.address.is_ipv4() { 32 } else { 128 }
    }

    pub fn host_bits(self) -> u32 {
        self.width() - self.prefix
    }

    pub fn contains(self, address: IpAddr) -> bool {
        let bits = |address| match address {
            IpAddr::V4(v4) => u128::from(v4.to_bits()),
            IpAddr::V6(v6) => v6.to_bits(),
        };
        self.address.is_ipv4() == address.is_ipv4()
            && (bits(self.address) ^ bits(address))
                .checked_shr(self.host_bits())
                .is_none_or(|differing| differing == 0)
    }

    pub fn covers(self, other: Self) -> bool {
        self.prefix <= other.prefix && self.contains(other.address)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.contains(other.address) || other.contains(self.address)
    }
}

impl std::fmt::Display for Cidr {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}/{}", self.address, self.prefix)
    }
}

/// Splits `host:port` or `[host]:port`; `None` without a port or with unbracketed colons.
pub fn split_host_port(text: &str) -> Option<(&str, &str)> {
    let (host, port) = text.rsplit_once(':')?;
    match host.strip_prefix('[') {
        Some(bracketed) => Some((bracketed.strip_suffix(']')?, port)),
        None => (!host.contains([':', ']'])).then_some((host, port)),
    }
}

pub fn host_of(endpoint: &str) -> &str {
    split_host_port(endpoint).map_or(endpoint, |(host, _)| host)
}

pub fn is_port(text: &str) -> bool {
    text.parse::<u16>().is_ok_and(|port| port > 0)
}

/// One port, `first-last` or `first+count`.
pub fn is_port_range(text: &str) -> bool {
    let port = |text: &str| text.trim().parse::<u16>().ok();
    match (text.split_once('-'), text.split_once('+')) {
        (Some((first, last)), _) => port(first).is_some() && port(first) <= port(last),
        (_, Some((first, count))) => port(first)
            .zip(port(count))
            .is_some_and(|(first, count)| first.checked_add(count).is_some()),
        _ => port(text).is_some(),
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Url<'a> {
    /// In lower case; empty if there is none.
    pub scheme: String,
    /// With its port.
    pub host: &'a str,
}

/// Reads a URL with the leniency of Go, to which `node:2379` has the scheme `node`.
pub fn parse_url(text: &str) -> Option<Url<'_>> {
    let escapes_are_hex = text.split('%').skip(1).all(|rest| {
        rest.get(..2)
            .is_some_and(|pair| super::names::is_hex(pair, 2))
    });
    if text.contains(|c: char| c.is_ascii_control()) || (!escapes_are_hex && !text.contains('?')) {
        return None;
    }
    let is_scheme = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_alphabetic())
            && word
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
    };
    let (scheme, rest) = text
        .split_once(':')
        .filter(|(word, _)| is_scheme(word))
        .unwrap_or(("", text));
    let first_part = |text: &'_ str| text.find(['/', '?', '#']).unwrap_or(text.len());
    if scheme.is_empty() && rest[..first_part(rest)].contains(':') {
        return None;
    }
    let authority = rest
        .strip_prefix("//")
        .map_or("", |rest| &rest[..first_part(rest)]);
    let host = authority.rsplit('@').next().unwrap_or(authority);
    let after_brackets = if host.starts_with('[') {
        host.rsplit_once(']')?.1
    } else {
        host
    };
    let port_is_numeric = after_brackets
        .rsplit_once(':')
        .is_none_or(|(_, port)| port.bytes().all(|byte| byte.is_ascii_digit()));
    (port_is_numeric && !host.contains([' ', '\\', '^', '`', '{', '|', '}'])).then(|| Url {
        scheme: scheme.to_ascii_lowercase(),
        host,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_overlap_within_one_family() {
        let cidr = |text| Cidr::parse(text).unwrap();
        assert!(cidr("10.96.0.0/12").overlaps(cidr("10.100.0.1/16")));
        assert!(cidr("::/0").overlaps(cidr("fd00::/64")));
        assert!(!cidr("0.0.0.0/0").overlaps(cidr("fd00::/64")));
        assert_eq!(
            ["10.0.0.0", "10.0.0.0/33", "10.0.0/8"].map(Cidr::parse),
            [None; 3]
        );
    }

    #[test]
    fn urls_read_as_in_go() {
        assert_eq!(
            parse_url("HTTPS://u@[fd00::1]:2379/x"),
            Some(Url {
                scheme: "https".into(),
                host: "[fd00::1]:2379"
            })
        );
        assert_eq!(parse_url("etcd-0:2379").unwrap().scheme, "etcd-0");
        assert!(
            ["10.0.0.1:2379", "https://a:port", "https://a b", "://a"]
                .into_iter()
                .all(|text| parse_url(text).is_none())
        );
    }
}
