//! The sprig functions that Cluster API offers to patches.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use gtmpl_ng::{Func, Template, Value, funcs};
use regex::Regex;

use super::constraint;
use super::values::{Returned, failure, integer, is_empty, known, list, map, text, to_json};
use crate::grammar::version;
use crate::limits;

/// These parse, but make a template's output unknown.
const NOT_IMPLEMENTED: &str = "\
    abbrev abbrevboth add1f addf adler32sum ago all any b32dec b32enc base bcrypt biggest buildCustomCert \
    camelcase ceil chunk clean decryptAES deepEqual derivePassword dir divf duration durationRound encryptAES ext \
    fail float64 floor fromJson genCA genCAWithKey genPrivateKey genSelfSignedCert genSelfSignedCertWithKey \
    genSignedCert genSignedCertWithKey hello htpasswd initial initials isAbs kebabcase kindIs kindOf maxf merge \
    mergeOverwrite minf mulf mustAppend mustChunk mustCompact mustDateModify mustDeepCopy mustFirst mustFromJson \
    mustHas mustInitial mustLast mustMerge mustMergeOverwrite mustPrepend mustPush mustRegexFind mustRegexFindAll \
    mustRegexMatch mustRegexReplaceAll mustRegexReplaceAllLiteral mustRegexSplit mustRest mustReverse mustSlice \
    mustToDate mustToJson mustToPrettyJson mustToRawJson mustUniq mustWithout must_date_modify nospace omit osBase \
    osClean osDir osExt osIsAbs pick pluck plural push randInt regexFindAll regexQuoteMeta regexReplaceAllLiteral \
    regexSplit repeat rest reverse round seq set sha1sum sha256sum sha512sum shuffle slice snakecase splitn subf \
    swapcase title toDate toDecimal toPrettyJson toStrings trimall tuple typeIs typeIsLike typeOf unixEpoch unset \
    untilStep untitle urlJoin urlParse values without wrap wrapWith";

/// Builds a named function from a pattern over its arguments.
macro_rules! function {
    ($name:literal, $arguments:pat => $result:expr) => {
        ($name, |arguments| {
            #[allow(irrefutable_let_patterns)]
            let $arguments = arguments else {
                return Err(failure(concat!(
                    "`",
                    $name,
                    "` got the wrong number of arguments"
                )));
            };
            Ok(Value::from($result))
        })
    };
}

const FUNCTIONS: &[(&str, Func)] = &[
    function!("add", numbers =>
        numbers.iter().map(integer).try_fold(0_i64, |sum, next| next.map(|next| sum.wrapping_add(next)))?),
    function!("add1", [number] => integer(number)?.wrapping_add(1)),
    function!("append", [items, item] => Value::Array([list(items)?, std::slice::from_ref(item)].concat())),
    function!("atoi", [number] => integer(number)?),
    function!("b64dec", [encoded] => decode(text(encoded)?)?),
    function!("b64enc", [plain] => STANDARD.encode(text(plain)?)),
    function!("cat", parts => join(parts, " ", str::to_owned)),
    function!("coalesce", values =>
        values.iter().find(|value| !is_empty(value)).map_or(Ok(&Value::Nil), known)?.clone()),
    function!("compact", [items] =>
        Value::Array(list(known(items)?)?.iter().filter(|item| !is_empty(item)).cloned().collect())),
    function!("concat", lists => Value::Array(lists.iter().map(list).collect::<Returned<Vec<_>>>()?.concat())),
    function!("contains", [part, whole] => text(whole)?.contains(text(part)?)),
    function!("deepCopy", [value] => value.clone()),
    function!("default", [fallback, given @ ..] =>
        given.first().filter(|value| !is_empty(value)).unwrap_or(fallback).clone()),
    function!("dict", pairs => dictionary(pairs)),
    function!("dig", [keys @ .., fallback, root] => dig(keys, root)?.unwrap_or(fallback).clone()),
    function!("div", [a, b] => integer(a)?.checked_div(integer(b)?).ok_or_else(|| failure("it divides by zero"))?),
    function!("empty", [value] => is_empty(if matches!(value, Value::Array(_)) { value } else { known(value)? })),
    function!("first", [items] => list(items)?.first().cloned().unwrap_or(Value::Nil)),
    function!("get", [values, key] => map(values)?.get(text(key)?).cloned().unwrap_or("".into())),
    function!("has", [item, items] => list(known(items)?)?.contains(known(item)?)),
    function!("hasKey", [values, key] => map(values)?.contains_key(text(key)?)),
    function!("hasPrefix", [part, whole] => text(whole)?.starts_with(text(part)?)),
    function!("hasSuffix", [part, whole] => text(whole)?.ends_with(text(part)?)),
    function!("indent", [width, lines] => indent(width, lines)?),
    function!("int", [number] => integer(number)?),
    function!("int64", [number] => integer(number)?),
    function!("join", [separator, items] => join(list(items)?, text(separator)?, str::to_owned)),
    function!("keys", [values] => sorted(map(values)?.keys().cloned())),
    function!("last", [items] => list(items)?.last().cloned().unwrap_or(Value::Nil)),
    function!("list", items => Value::Array(items.to_vec())),
    function!("lower", [word] => text(word)?.to_lowercase()),
    function!("max", [a, b] => integer(a)?.max(integer(b)?)),
    function!("min", [a, b] => integer(a)?.min(integer(b)?)),
    function!("mod", [a, b] => integer(a)?.checked_rem(integer(b)?).ok_or_else(|| failure("it divides by zero"))?),
    function!("mul", [a, b] => integer(a)?.wrapping_mul(integer(b)?)),
    function!("nindent", [width, lines] => format!("\n{}", indent(width, lines)?)),
    function!("prepend", [items, item] => Value::Array([std::slice::from_ref(item), list(items)?].concat())),
    function!("quote", words => join(words, " ", |word| serde_json::Value::from(word).to_string())),
    function!("regexFind", [pattern, whole] => regex(pattern)?.find(text(whole)?).map_or("", |found| found.as_str())),
    function!("regexMatch", [pattern, whole] => regex(pattern)?.is_match(text(whole)?)),
    function!("regexReplaceAll", [pattern, whole, Value::String(new)] =>
        regex(pattern)?.replace_all(replaceable(whole, new)?, new).as_ref()),
    function!("replace", [old, new, whole] => replaceable(whole, text(new)?)?.replace(text(old)?, text(new)?)),
    function!("semver", [given] => semver_fields(given)?),
    function!("semverCompare", [range, given] => is_allowed(text(range)?, given)?),
    function!("sortAlpha", [items] => sorted(list(known(items)?)?.iter().map(Value::to_string))),
    function!("split", [separator, whole] => numbered(text(whole)?.split(text(separator)?))),
    function!("splitList", [separator, whole] =>
        Value::Array(text(whole)?.split(text(separator)?).map(Value::from).collect())),
    function!("squote", words => join(words, " ", |word| format!("'{word}'"))),
    function!("sub", [a, b] => integer(a)?.wrapping_sub(integer(b)?)),
    function!("substr", [start, end, whole] => substring(text(whole)?, integer(start)?, integer(end)?)?),
    function!("ternary", [yes, no, Value::Bool(condition)] => if *condition { yes.clone() } else { no.clone() }),
    function!("toJson", [value] => to_json(value)?.to_string()),
    function!("toRawJson", [value] => to_json(value)?.to_string()),
    function!("toString", [value] => value.to_string()),
    function!("trim", [whole] => text(whole)?.trim()),
    function!("trimAll", [Value::String(cut), whole] => text(whole)?.trim_matches(|c| cut.contains(c))),
    function!("trimPrefix", [part, whole] => text(whole)?.strip_prefix(text(part)?).unwrap_or(text(whole)?)),
    function!("trimSuffix", [part, whole] => text(whole)?.strip_suffix(text(part)?).unwrap_or(text(whole)?)),
    function!("trunc", [length, whole] => truncate(text(whole)?, integer(length)?)?),
    function!("uniq", [items] => unique(list(known(items)?)?)),
    function!("until", [count] =>
        Value::Array((0..integer(count)?.min(limits::TEMPLATE_STEPS as i64 + 1)).map(Value::from).collect())),
    function!("upper", [word] => text(word)?.to_uppercase()),
];

/// Adds the functions that `template_text` mentions.
pub fn add_to(template: &mut Template, template_text: &str) {
    for word in template_text
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| word.len() > 2)
    {
        if let Some((name, function)) = FUNCTIONS.iter().find(|(name, _)| *name == word) {
            template.add_func(name, *function);
        } else if NOT_IMPLEMENTED.contains(word)
            && NOT_IMPLEMENTED.split(' ').any(|name| name == word)
        {
            template.add_func(word, |_| {
                Err(failure("it calls a function that capilint lacks"))
            });
        }
    }
}

/// Replaces Go's comparisons with ones that refuse to judge a placeholder.
pub fn add_comparisons(template: &mut Template) {
    macro_rules! guard {
        ($($name:ident),+) => {$(
            template.add_func(stringify!($name), |arguments| {
                arguments.iter().try_for_each(|argument| known(argument).map(drop))?;
                funcs::$name(arguments)
            });
        )+};
    }
    guard!(eq, ne, lt, le, gt, ge, len);
}

fn join(parts: &[Value], separator: &str, write: impl Fn(&str) -> String) -> String {
    let present = parts
        .iter()
        .filter(|part| !matches!(part, Value::Nil | Value::NoValue));
    let most = limits::TEMPLATE_OUTPUT_BYTES / separator.len().max(1) + 2;
    present
        .take(most)
        .map(|part| write(&part.to_string()))
        .collect::<Vec<_>>()
        .join(separator)
}

fn decode(encoded: &str) -> Returned<String> {
    let bytes = STANDARD
        .decode(encoded)
        .map_err(|_| failure("a value is not base64"))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn dictionary(pairs: &[Value]) -> Value {
    Value::Map(
        pairs
            .chunks(2)
            .map(|pair| {
                (
                    pair[0].to_string(),
                    pair.get(1).cloned().unwrap_or("".into()),
                )
            })
            .collect(),
    )
}

fn numbered<'a>(parts: impl Iterator<Item = &'a str>) -> Value {
    Value::Map(
        parts
            .enumerate()
            .map(|(index, part)| (format!("_{index}"), part.into()))
            .collect(),
    )
}

fn is_allowed(range: &str, given: &Value) -> Returned<bool> {
    constraint::allows(range, &semver(given)?)
        .ok_or_else(|| failure("capilint cannot read its version constraint"))
}

fn sorted(words: impl Iterator<Item = String>) -> Value {
    let mut words: Vec<String> = words.collect();
    words.sort();
    Value::Array(words.into_iter().map(Value::from).collect())
}

fn unique(items: &[Value]) -> Value {
    let mut seen = std::collections::HashSet::new();
    Value::Array(
        items
            .iter()
            .filter(|item| seen.insert(format!("{item:?}")))
            .cloned()
            .collect(),
    )
}

fn dig<'a>(keys: &[Value], root: &'a Value) -> Returned<Option<&'a Value>> {
    keys.iter().try_fold(Some(root), |value, key| {
        value.map_or(Ok(None), |value| Ok(map(value)?.get(text(key)?)))
    })
}

fn indent(width: &Value, lines: &Value) -> Returned<String> {
    let margin = " ".repeat(integer(width)?.clamp(0, 200) as usize);
    Ok(format!(
        "{margin}{}",
        lines.to_string().replace('\n', &format!("\n{margin}"))
    ))
}

/// The text, unless replacing within it could fill the memory before the engine sees the result.
fn replaceable<'a>(whole: &'a Value, new: &str) -> Returned<&'a str> {
    let whole = text(whole)?;
    (whole.len() * new.len() < 64 * limits::TEMPLATE_OUTPUT_BYTES)
        .then_some(whole)
        .ok_or_else(|| failure("it makes too much text"))
}

fn regex(pattern: &Value) -> Returned<Regex> {
    Regex::new(text(pattern)?).map_err(|_| failure("capilint cannot read its regular expression"))
}

fn substring(whole: &str, start: i64, end: i64) -> Returned<&str> {
    let end = usize::try_from(end).map_or(whole.len(), |end| end.min(whole.len()));
    whole
        .get(start.max(0) as usize..end)
        .ok_or_else(|| failure("it cuts a string out of range"))
}

fn truncate(whole: &str, length: i64) -> Returned<&str> {
    if length < 0 {
        substring(whole, whole.len() as i64 + length, -1)
    } else {
        substring(whole, 0, length)
    }
}

fn semver(given: &Value) -> Returned<version::Version> {
    version::tolerant(text(given)?).ok_or_else(|| failure("it reads a version that is not one"))
}

fn semver_fields(given: &Value) -> Returned {
    let version = semver(given)?;
    let fields = [
        ("Major", version.major),
        ("Minor", version.minor),
        ("Patch", version.patch),
    ];
    Ok(Value::Object(
        fields
            .into_iter()
            .map(|(name, number)| (name.to_owned(), (number as i64).into()))
            .collect(),
    ))
}
