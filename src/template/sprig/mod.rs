//! The sprig functions that Cluster API offers to patches: all but those that read the clock, the
//! environment, the network or a source of random text.

mod collections;
mod encodings;
mod maps;
mod numbers;
mod patterns;
mod strings;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::function::{Function, not_followed};
pub use encodings::from_json;

/// These parse, but make a template's output unknown.
const NOT_FOLLOWED: &str = "\
    abbrev abbrevboth ago b32dec b32enc bcrypt buildCustomCert decryptAES derivePassword duration durationRound \
    encryptAES genCA genCAWithKey genPrivateKey genSelfSignedCert genSelfSignedCertWithKey genSignedCert \
    genSignedCertWithKey hello htpasswd initials mustDateModify mustToDate must_date_modify osBase osClean \
    osDir osExt osIsAbs randInt seq shuffle swapcase toDate unixEpoch urlJoin urlParse wrap wrapWith";

/// These return an error where the function without the `must` panics, which ends a template alike.
const HAVE_MUST_FORM: &str = "\
    Append Compact DeepCopy First Has Initial Last Prepend Push RegexFind RegexFindAll RegexReplaceAll \
    RegexReplaceAllLiteral RegexSplit Rest Reverse Slice ToJson ToPrettyJson ToRawJson Uniq Without \
    FromJson RegexMatch Chunk Merge MergeOverwrite";

pub fn find(name: &str) -> Option<&'static Function> {
    static BY_NAME: LazyLock<FxHashMap<String, Function>> = LazyLock::new(|| {
        let tables = [
            collections::FUNCTIONS,
            encodings::FUNCTIONS,
            maps::FUNCTIONS,
            numbers::FUNCTIONS,
            patterns::FUNCTIONS,
            strings::FUNCTIONS,
        ];
        let followed = tables.into_iter().flatten().copied();
        let mut all: FxHashMap<_, _> = followed
            .chain(NOT_FOLLOWED.split(' ').map(not_followed))
            .map(|function| (function.name.to_owned(), function))
            .collect();
        for plain in HAVE_MUST_FORM.split(' ') {
            let function = all[&(plain[..1].to_lowercase() + &plain[1..])];
            all.insert(format!("must{plain}"), function);
        }
        all
    });
    BY_NAME.get(name)
}
