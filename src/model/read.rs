//! The result of reading a field, which keeps absent and unknown apart.

use std::cell::Cell;

/// Why a value could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skip {
    /// It is certainly not there.
    Absent,
    /// It is a variable, may be added later, or has a wrong type that is reported elsewhere.
    Unknown,
}

pub type Read<T> = Result<T, Skip>;
pub type Outcome = Read<()>;

pub trait OrDefault<T> {
    /// The default applies only where the value is proven absent.
    fn or_default(self, default: T) -> Read<T>;
    /// `None` where the value is proven absent.
    fn optional(self) -> Read<Option<T>>;
}

impl<T> OrDefault<T> for Read<T> {
    fn or_default(self, default: T) -> Read<T> {
        self.optional().map(|value| value.unwrap_or(default))
    }

    fn optional(self) -> Read<Option<T>> {
        match self {
            Ok(value) => Ok(Some(value)),
            Err(Skip::Absent) => Ok(None),
            Err(Skip::Unknown) => Err(Skip::Unknown),
        }
    }
}

/// Checks every item, so that a skip stays with its item. The result says whether any was unknown.
pub fn each<T>(items: impl IntoIterator<Item = T>, mut check: impl FnMut(T) -> Outcome) -> Outcome {
    let mut outcome = Ok(());
    for item in items {
        if check(item) == Err(Skip::Unknown) {
            outcome = Err(Skip::Unknown);
        }
    }
    outcome
}

/// Whether any verdict is true. It is false only if every one is known to be.
pub fn any(verdicts: impl IntoIterator<Item = Read<bool>>) -> Read<bool> {
    let mut result = Ok(false);
    for verdict in verdicts {
        match verdict {
            Ok(true) => return Ok(true),
            Ok(false) => {}
            Err(_) => result = Err(Skip::Unknown),
        }
    }
    result
}

thread_local! {
    static UNKNOWN_MET: Cell<bool> = const { Cell::new(false) };
}

/// Called by the cursor, so that an unknown value is on record even where a rule drops the skip.
#[inline]
pub(super) fn note_unknown() {
    UNKNOWN_MET.set(true);
}

/// Whether this thread has read an unknown value since the last call.
#[inline]
pub fn take_unknown_met() -> bool {
    UNKNOWN_MET.replace(false)
}
