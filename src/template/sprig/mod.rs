//! The sprig functions that Cluster API offers to patches: all but those that read the clock, the
//! environment, the network or a source of random text.

mod collections;
mod numbers;
mod strings;

use super::function::{Function, not_followed};

/// These parse, but make a template's output unknown.
const NOT_FOLLOWED: &str = "\
    abbrev abbrevboth add1f addf adler32sum ago b32dec b32enc bcrypt buildCustomCert camelcase chunk clean \
    decryptAES derivePassword dir divf duration durationRound encryptAES genCA genCAWithKey genPrivateKey \
    genSelfSignedCert genSelfSignedCertWithKey genSignedCert genSignedCertWithKey hello htpasswd initials \
    kebabcase merge mergeOverwrite mulf mustChunk mustDateModify mustMerge mustMergeOverwrite mustToDate \
    must_date_modify osBase osClean osDir osExt osIsAbs randInt round seq sha1sum sha256sum sha512sum shuffle \
    snakecase subf swapcase toDate toDecimal typeIs typeIsLike typeOf unixEpoch untitle urlJoin urlParse values \
    wrap wrapWith";

/// These return an error where the function without the `must` panics, which ends a template alike.
const HAVE_MUST_FORM: &str = "\
    Append Compact DeepCopy First Has Initial Last Prepend Push RegexFind RegexFindAll RegexReplaceAll \
    RegexReplaceAllLiteral RegexSplit Rest Reverse Slice ToJson ToPrettyJson ToRawJson Uniq Without \
    FromJson RegexMatch";

pub fn find(name: &str) -> Option<Function> {
    let mut all = [
        strings::FUNCTIONS,
        collections::FUNCTIONS,
        numbers::FUNCTIONS,
    ]
    .into_iter()
    .flatten();
    let found = match name.strip_prefix("must") {
        Some(plain) if HAVE_MUST_FORM.split(' ').any(|known| known == plain) => {
            all.find(|function| function.name.eq_ignore_ascii_case(plain))
        }
        _ => all.find(|function| function.name == name),
    };
    found.copied().or_else(|| {
        NOT_FOLLOWED
            .split(' ')
            .find(|known| *known == name)
            .map(not_followed)
    })
}
