//! The language server. Only this module knows the protocol, and its ways of counting columns.

mod answers;
mod checkout;
mod documents;
mod places;
mod session;
mod watch;

pub use checkout::Checkout;
pub use session::serve;
