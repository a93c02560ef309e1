//! `toYaml`, to the byte: charts put checksums of its output into the names of machine templates.

use std::cmp::Ordering;

use super::scalar::{self, Position};
use crate::grammar::go;
use crate::template::format::plain;
use crate::template::traced::Traced;
use crate::template::value::{Form, Map, Returned, Slot, Trace, Value};
use crate::template::work::Work;

/// A longer key is written after a `?`.
const SIMPLE_KEY_BYTES: usize = 128;

/// The value must have been examined.
pub fn to_yaml(value: &Value, work: &mut Work) -> Returned {
    let mut emitter = Emitter {
        out: Traced::default(),
        work,
    };
    emitter.value(value, 0, 2)?;
    Ok(emitter.out.into())
}

struct Emitter<'a> {
    out: Traced,
    work: &'a mut Work,
}

fn is_block(value: &Value) -> bool {
    match &value.form {
        Form::List(items) => !items.is_empty(),
        Form::Map(map) => !map.borrow().entries.is_empty(),
        _ => false,
    }
}

impl Emitter<'_> {
    fn new_line(&mut self, margin: usize) -> Returned<()> {
        self.out.push_added(&format!("\n{:margin$}", ""));
        self.work.fits(self.out.as_str().len())
    }

    /// Writes from the current column. A collection goes on at `margin`, and a scalar at `scalar_margin`.
    fn value(&mut self, value: &Value, margin: usize, scalar_margin: usize) -> Returned<()> {
        let text = match &value.form {
            Form::Map(map) if is_block(value) => return self.map(&map.borrow(), margin),
            Form::List(items) if is_block(value) => {
                for (position, item) in items.iter().enumerate() {
                    if position > 0 {
                        self.new_line(margin)?;
                    }
                    self.out.push_added("- ");
                    self.value(item, margin + 2, margin + 2)?;
                }
                return Ok(());
            }
            Form::Map(map) => map
                .borrow()
                .opening
                .map_or("{}".into(), |it| it.to_string()),
            Form::List(_) => "[]".into(),
            Form::Missing | Form::Nil => "null".into(),
            Form::Float(number) if number.fract() == 0.0 && number.abs() < 1.8e19 => {
                number.to_string()
            }
            Form::Float(number) => go::float_text(*number),
            Form::Text(text) | Form::Vague { text, .. } => {
                return self.string(text, &value.trace, scalar_margin, false);
            }
            _ => plain(value),
        };
        self.out.push(&text, value.trace.provenance(None));
        Ok(())
    }

    fn string(&mut self, text: &str, trace: &Trace, margin: usize, is_key: bool) -> Returned<()> {
        self.work.fits(text.len() + text.len() / 2 * margin / 40)?;
        self.work.fits(text.matches('\n').count() * margin)?;
        let line = self.out.as_str().rsplit('\n').next().unwrap_or_default();
        let position = Position {
            column: line.chars().count(),
            margin,
            is_key,
        };
        let provenance = trace.of_part(0..text.len()).provenance(None);
        self.out.push(&scalar::spell(text, position), provenance);
        Ok(())
    }

    fn map(&mut self, map: &Map, margin: usize) -> Returned<()> {
        // The order is not total for every set of keys, which a library sort may refuse.
        let mut sorted: Vec<(&str, &Slot)> = Vec::with_capacity(map.entries.len());
        for (key, slot) in &map.entries {
            let at = sorted.partition_point(|(earlier, _)| natural_order(earlier, key).is_lt());
            self.work.take((sorted.len() - at) / 256)?;
            sorted.insert(at, (key, slot));
        }
        for (position, (key, slot)) in sorted.into_iter().enumerate() {
            if position > 0 {
                self.new_line(margin)?;
            }
            self.entry(key, slot, margin)?;
        }
        if let Some(more) = map.opening {
            self.new_line(margin)?;
            self.out.push_added(&more.to_string());
        }
        Ok(())
    }

    fn entry(&mut self, key: &str, slot: &Slot, margin: usize) -> Returned<()> {
        if key.len() > SIMPLE_KEY_BYTES || key.contains('\n') {
            self.out.push_added("? ");
            self.string(key, &slot.key, margin + 2, false)?;
            self.new_line(margin)?;
            self.out.push_added(": ");
            return self.value(&slot.value, margin + 2, margin + 2);
        }
        self.string(key, &slot.key, margin + 2, true)?;
        let inner = match slot.value.form {
            Form::List(_) => margin,
            _ => margin + 2,
        };
        if is_block(&slot.value) {
            self.out.push_added(":");
            self.new_line(inner)?;
        } else {
            self.out.push_added(": ");
        }
        self.value(&slot.value, inner, margin + 2)
    }
}

/// Numbers by their value, and letters after everything else.
fn natural_order(a: &str, b: &str) -> Ordering {
    let mut pairs = a.char_indices().zip(b.chars());
    let Some(((at, left), right)) = pairs.find(|((_, left), right)| left != right) else {
        return a.len().cmp(&b.len());
    };
    match (left.is_alphabetic(), right.is_alphabetic()) {
        (true, true) => return left.cmp(&right),
        (true, false) => return Ordering::Greater,
        (false, true) => return Ordering::Less,
        (false, false) => {}
    }
    // A zero after other digits is no leading zero.
    let mut before = a[..at].bytes().rev().take_while(u8::is_ascii_digit);
    let goes_on = (left == '0' || right == '0') && before.any(|digit| digit != b'0');
    let number = |text: &str| {
        let digits = text[at..].bytes().take_while(u8::is_ascii_digit);
        digits.fold((i64::from(goes_on), 0), |(number, length), digit| {
            let number = number.wrapping_mul(10).wrapping_add((digit - b'0').into());
            (number, length + 1)
        })
    };
    number(a).cmp(&number(b)).then(left.cmp(&right))
}
