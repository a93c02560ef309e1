//! What can go wrong while a file is read.

use crate::source::{Message, Span};

#[derive(Clone, Debug)]
pub struct Problem {
    pub kind: ProblemKind,
    pub span: Span,
    pub message: Message,
    /// Where the construct that failed began.
    pub context: Option<(Span, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProblemKind {
    Syntax,
    Limit,
    /// kubectl ignores this text without a word.
    DroppedText,
}

impl Problem {
    fn new(kind: ProblemKind, span: Span, message: Message) -> Box<Self> {
        Box::new(Self {
            kind,
            span,
            message,
            context: None,
        })
    }

    pub fn syntax(code: &str, span: Span, fault: &str, help: &str) -> Box<Self> {
        let message = Message::of_fault(code, fault, help).so("the file cannot be applied");
        Self::new(ProblemKind::Syntax, span, message)
    }

    pub fn limit(code: &str, span: Span, fault: &str, help: &str) -> Box<Self> {
        let message = Message::of_fault(code, fault, help).so("it was not checked");
        Self::new(ProblemKind::Limit, span, message)
    }

    pub fn dropped(code: &str, span: Span, sentence: &str, help: &str) -> Box<Self> {
        Self::new(
            ProblemKind::DroppedText,
            span,
            Message::new(code, sentence, help),
        )
    }
}
