//! The text that an entry of `files` or a key of a Secret puts on the node.

use std::borrow::Cow;
use std::io::Read as _;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64;
use flate2::read::MultiGzDecoder;

use crate::limits;
use crate::model::{Field, Kind, Object, OrDefault, Read, Skip};
use crate::scope::Scope;
use crate::view::ObjectRef;

pub struct Content<'a> {
    pub text: Cow<'a, str>,
    /// The string that holds it.
    pub holder: Field<'a>,
    /// The text is that string's value, with no encoding undone.
    pub is_verbatim: bool,
}

pub enum Unreadable<'a> {
    Skipped(Skip),
    /// The Secret is among the inputs, and lacks the key.
    MissingKey(&'a Object),
    /// It is not in the encoding that its entry declares.
    NotEncoded(Field<'a>),
    TooLarge(Field<'a>),
}

impl From<Skip> for Unreadable<'_> {
    fn from(skip: Skip) -> Self {
        Self::Skipped(skip)
    }
}

/// Content that need not be text yet.
struct Bytes<'a> {
    bytes: Cow<'a, [u8]>,
    holder: Field<'a>,
}

impl<'a> Bytes<'a> {
    fn of_string(holder: Field<'a>) -> Read<Self> {
        let bytes = holder.text()?.as_bytes().into();
        Ok(Self { bytes, holder })
    }

    fn of_secret(secret: &'a Object, key: &'a str) -> Read<Self> {
        // An overlay may replace what a base's Secret holds.
        if secret.partial {
            return Err(Skip::Unknown);
        }
        let plain = secret.root().get("stringData").get(key);
        if plain.is_set()? {
            return Self::of_string(plain);
        }
        let holder = secret.root().get("data").get(key);
        let bytes = from_base64(holder.str()?.as_bytes()).ok_or(Skip::Unknown)?;
        Ok(Self {
            bytes: bytes.into(),
            holder,
        })
    }

    fn into_content(self) -> Read<Content<'a>> {
        let is_verbatim = matches!(self.bytes, Cow::Borrowed(_));
        let text = match self.bytes {
            Cow::Borrowed(_) => self.holder.text()?.into(),
            Cow::Owned(bytes) => String::from_utf8(bytes).map_err(|_| Skip::Unknown)?.into(),
        };
        Ok(Content {
            text,
            holder: self.holder,
            is_verbatim,
        })
    }
}

fn from_base64(wrapped: &[u8]) -> Option<Vec<u8>> {
    let mut packed = wrapped.to_vec();
    packed.retain(|byte| !byte.is_ascii_whitespace());
    BASE64.decode(packed).ok()
}

/// Whether a text is base64 that nothing will decode.
pub fn looks_encoded(text: &str) -> bool {
    text.len() > 16 && from_base64(text.as_bytes()).is_some()
}

/// The Secret of this name in the namespace of `from`.
pub fn secret_named<'a>(name: &str, from: &Object, scope: &Scope<'a>) -> Read<&'a Object> {
    let wanted = ObjectRef {
        group: Some(Kind::Secret.group()),
        kind: Kind::Secret.name(),
        name: Object::comparable(name),
        namespace: from.namespace.as_deref(),
    };
    scope.find(from, &wanted)
}

impl<'a> Content<'a> {
    pub fn of_string(holder: Field<'a>) -> Read<Self> {
        Bytes::of_string(holder)?.into_content()
    }

    pub fn of_secret(secret: &'a Object, key: &'a str) -> Read<Self> {
        Bytes::of_secret(secret, key)?.into_content()
    }

    /// What an entry of `files` writes, if that is the whole file and nothing renders it first.
    pub fn of_file<'s: 'a>(entry: Field<'a>, scope: &Scope<'s>) -> Read<Self> {
        let is_template = entry.get("contentFormat").str().or_default("")? == "Template";
        if entry.get("append").bool().or_default(false)? {
            return Err(Skip::Unknown);
        }
        match Self::load(entry, scope) {
            Ok(content) if !(is_template && content.text.contains("{{")) => Ok(content),
            _ => Err(Skip::Unknown),
        }
    }

    /// The text of an entry of `files`, with its encoding undone.
    pub fn load<'s: 'a>(entry: Field<'a>, scope: &Scope<'s>) -> Result<Self, Unreadable<'a>> {
        let source = entry.at("contentFrom.secret");
        let mut content = if source.is_set()? {
            let secret = secret_named(source.get("name").text()?, entry.object, scope)?;
            match Bytes::of_secret(secret, source.get("key").str()?) {
                Err(Skip::Absent) => return Err(Unreadable::MissingKey(secret)),
                content => content?,
            }
        } else {
            Bytes::of_string(entry.get("content"))?
        };
        let (encoding, holder) = (entry.get("encoding").str().or_default("")?, content.holder);
        if !encoding.is_empty() {
            holder.str()?;
        }
        if encoding.ends_with("base64") {
            let decoded = from_base64(&content.bytes).ok_or(Unreadable::NotEncoded(holder))?;
            content.bytes = decoded.into();
        }
        if encoding.starts_with("gzip") {
            let mut inflated = Vec::new();
            MultiGzDecoder::new(&content.bytes[..])
                .take(limits::INFLATED_BYTES as u64 + 1)
                .read_to_end(&mut inflated)
                .map_err(|_| Unreadable::NotEncoded(holder))?;
            if inflated.len() > limits::INFLATED_BYTES {
                return Err(Unreadable::TooLarge(holder));
            }
            content.bytes = inflated.into();
        }
        Ok(content.into_content()?)
    }
}
