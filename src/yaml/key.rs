//! The keys of maps, in the forms in which they are looked up.

/// Tells nearly all keys of one map apart with one comparison. Finding keys is most of what rules do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(u64);

impl Digest {
    /// A key of up to this many bytes lies in its digest whole.
    const WHOLE: usize = 7;

    /// Its length, its first three bytes and its last four. For a literal key the compiler works this out.
    #[inline]
    pub const fn of(key: &str) -> Self {
        let length = if key.len() < 255 {
            key.len() as u8
        } else {
            255
        };
        let bytes = match *key.as_bytes() {
            [] => [0; 8],
            [a] => [length, a, 0, 0, 0, 0, 0, 0],
            [a, b] => [length, a, b, 0, 0, 0, 0, 0],
            [a, b, c] => [length, a, b, c, 0, 0, 0, 0],
            ref long @ [.., w, x, y, z] => [length, long[0], long[1], long[2], w, x, y, z],
        };
        Self(u64::from_le_bytes(bytes))
    }

    /// A number from its length and its two ends, which are the same whether a flag is spelt with `_` or `-`.
    #[inline]
    pub fn rough(self) -> usize {
        let [length, first, .., last] = self.0.to_le_bytes();
        usize::from(length) * 37 + usize::from(first) * 11 + usize::from(last) * 5
    }

    /// Whether a key that has this digest can be no other.
    #[inline]
    pub fn is_whole(self) -> bool {
        usize::from(self.0 as u8) <= Self::WHOLE
    }
}

/// A key to look for.
#[derive(Clone, Copy)]
pub struct Key<'a> {
    pub(super) digest: Digest,
    pub text: &'a str,
}

impl<'a> Key<'a> {
    #[inline]
    pub const fn new(text: &'a str) -> Self {
        Self {
            digest: Digest::of(text),
            text,
        }
    }
}

/// The keys of a dotted path; none if it is empty. On so short a text, `str::split` takes longer to start.
pub fn keys_in(mut path: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (key, rest) = match path.bytes().position(|byte| byte == b'.') {
            Some(dot) => (&path[..dot], &path[dot + 1..]),
            None if path.is_empty() => return None,
            None => (path, ""),
        };
        path = rest;
        Some(key)
    })
}
