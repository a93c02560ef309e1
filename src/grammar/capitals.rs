//! Words in capitals, such as `MASTER_IP`, that a script may be meant to replace. Real values look like
//! these too, so they are read as they are until a rule objects.

use super::spelling;
use super::stand_in::{self, LONGEST, is_capital_name};

/// A sort of value: the nouns that name it, and the words of the settings that take it.
struct Sort {
    nouns: &'static str,
    settings: &'static str,
}

const ADDRESS: Sort = Sort {
    nouns: "addr address dns domain endpoint fqdn host hostname ip lb port server url vip",
    settings: "address addresses cluster dns domain endpoint endpoints gateway host hosts ip ips issuer \
               nameservers port proxy registry repository sans server servers url urls",
};
const SORTS: [Sort; 7] = [
    ADDRESS,
    Sort {
        nouns: "cidr ip net network range subnet",
        settings: "blocks cidr cidrs range ranges subnet subnets",
    },
    Sort {
        nouns: "cluster env host hostname id name namespace node ns",
        settings: "annotations id labels name names namespace override",
    },
    Sort {
        nouns: "cert hash key password secret token",
        settings: "data hash hashes key keys password secret token",
    },
    Sort {
        nouns: "release tag ver version",
        settings: "tag version",
    },
    Sort {
        nouns: "image registry repo repository",
        settings: "image registry repository",
    },
    Sort {
        nouns: "count number replicas size",
        settings: "count max min replicas size",
    },
];

fn lists(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    None,
    /// It is written like a stand-in, for something else than this setting takes.
    Possible,
    Likely,
}

/// How much `value`, with which a rule finds fault, looks like a stand-in for the setting of this name.
pub fn likeness(value: &str, setting: &str) -> Likeness {
    if value.len() > LONGEST || value.contains('\n') || stand_in::has_substitution(value) {
        return Likeness::None;
    }
    let setting = spelling::words(setting);
    let takes = |sort: &Sort| setting.iter().any(|word| lists(sort.settings, word));
    if value.split(' ').any(stand_in::is_marked) || (takes(&ADDRESS) && has_capital_label(value)) {
        return Likeness::Likely;
    }
    let of_word = |word: &str| {
        let noun = spelling::words(word).pop().unwrap_or_default();
        let mut sorts = SORTS
            .iter()
            .filter(|sort| lists(sort.nouns, &noun))
            .peekable();
        let is_a_noun = sorts.peek().is_some();
        let fits = noun == "here" || setting.last() == Some(&noun) || sorts.any(takes);
        // No real name, address or key is written like `SET_BY_PIPELINE`, but many a choice is.
        let is_free_text = SORTS.iter().any(takes);
        match (word.contains('_'), is_a_noun) {
            _ if fits => Likeness::Likely,
            (true, false) if is_free_text && !word.contains(|c: char| c.is_ascii_digit()) => {
                Likeness::Likely
            }
            (true, true) if !is_free_text => Likeness::Likely,
            (true, true) => Likeness::Possible,
            _ => Likeness::None,
        }
    };
    // Whatever replaces the end of a path leaves it in its folder.
    let part = if value.starts_with('/') { "" } else { value };
    // `CLUSTER_NAME-md-0` starts with one.
    let starts = stand_in::words(part).filter_map(|word| Some(word.split_once('-')?.0));
    let words = stand_in::words(part).chain(starts.filter(|word| word.contains('_')));
    let words = words.filter(|word| is_capital_name(word));
    words.map(of_word).max().unwrap_or(Likeness::None)
}

/// `api.TENANT.example.com` has one; `API.EXAMPLE.COM` is only shouted.
fn has_capital_label(address: &str) -> bool {
    let mut capitals =
        stand_in::words(address).filter(|word| word.len() > 3 && is_capital_name(word));
    let is_shouted = address.contains('.') && !address.contains(|c: char| c.is_ascii_lowercase());
    let has_parts = address.contains(':') || address.matches('.').count() > 1;
    has_parts && capitals.next().is_some() && capitals.next().is_none() && !is_shouted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_noun_must_fit_its_setting() {
        for (value, setting, wanted) in [
            ("HOST:6443", "controlPlaneEndpoint", Likeness::Likely),
            ("api.TENANT.example.com", "certSANs", Likeness::Likely),
            ("NODE1_IP", "node-ip", Likeness::Likely),
            ("K8S_VERSION", "kubernetesVersion", Likeness::Likely),
            ("MY_NODE", "name", Likeness::Likely),
            ("REGION", "region", Likeness::Likely),
            ("FROM_THE_VAULT", "secret", Likeness::Likely),
            ("EDGE_DNS", "name", Likeness::Possible),
            ("EDGE-DNS", "name", Likeness::None),
            ("TLS1.3", "tls-min-version", Likeness::None),
            ("CLUSTER_NAME-md-0", "name", Likeness::Likely),
            ("ALWAYS", "imagePullPolicy", Likeness::None),
            ("TLS_RSA_WITH_NULL", "tls-cipher-suites", Likeness::None),
            ("API.EXAMPLE.COM", "controlPlaneEndpoint", Likeness::None),
            ("/etc/ROOT_KEY.pem", "oidc-ca-file", Likeness::None),
            ("gpu:NOEXECUTE", "register-with-taints", Likeness::None),
        ] {
            assert_eq!(likeness(value, setting), wanted, "{value}");
        }
    }
}
