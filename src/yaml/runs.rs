//! How far a run of like bytes goes, found eight at a time. Most of a manifest is indentation and words.

const EACH: u64 = u64::from_le_bytes([1; 8]);
const HIGH_BITS: u64 = 0x80 * EACH;
const LOWER_CASE_BITS: u64 = 0x20 * EACH;

/// The first eight bytes, with zeros for those that are not there.
#[inline(always)]
fn block(bytes: &[u8]) -> u64 {
    match bytes.first_chunk() {
        Some(&whole) => u64::from_le_bytes(whole),
        None => (bytes.iter().rev()).fold(0, |block, &byte| block << 8 | u64::from(byte)),
    }
}

/// The high bit of each ASCII byte that lies in a range.
#[inline(always)]
fn within(block: u64, first: u8, last: u8) -> u64 {
    let from = |least: u8| block + u64::from(0x80 - least) * EACH;
    from(first) & !from(last + 1) & HIGH_BITS
}

/// How many spaces a text starts with.
#[inline(always)]
pub fn spaces(bytes: &[u8]) -> usize {
    let mut length = 0;
    loop {
        let others = block(&bytes[length..]) ^ (u64::from(b' ') * EACH);
        if others != 0 {
            return length + others.trailing_zeros() as usize / 8;
        }
        length += 8;
    }
}

/// How many letters, digits and `-./` an ASCII text starts with, and whether any is a capital.
#[inline(always)]
pub fn word(bytes: &[u8]) -> (usize, bool) {
    let (mut length, mut capitals) = (0, 0);
    loop {
        let block = block(&bytes[length..]);
        let letters = within(block | LOWER_CASE_BITS, b'a', b'z');
        let others = !(letters | within(block, b'-', b'9')) & HIGH_BITS;
        let before_others = others.wrapping_sub(1) & !others;
        capitals |= letters & !(block << 2) & before_others;
        if others != 0 {
            return (length + others.trailing_zeros() as usize / 8, capitals != 0);
        }
        length += 8;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_ends_at_each_other_byte_in_each_place() {
        for (byte, at) in (0..0x80_u8).flat_map(|byte| (0..20).map(move |at| (byte, at))) {
            let with_byte = |filler: u8| [vec![filler; at], vec![byte]].concat();
            assert_eq!(spaces(&with_byte(b' ')), at + usize::from(byte == b' '));
            let is_in_word = byte.is_ascii_alphanumeric() || b"-./".contains(&byte);
            let expected = (at + usize::from(is_in_word), byte.is_ascii_uppercase());
            assert_eq!(word(&with_byte(b'a')), expected);
            assert_eq!(word(&[&with_byte(b'a')[..], b":A"].concat()), expected);
        }
    }
}
