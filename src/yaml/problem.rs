//! What can go wrong while a file is read.

use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Problem {
    pub kind: ProblemKind,
    pub span: Span,
    pub message: String,
    pub help: String,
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
    pub fn new(
        kind: ProblemKind,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Box<Self> {
        Box::new(Self {
            kind,
            span,
            message: message.into(),
            help: help.into(),
            context: None,
        })
    }

    pub fn syntax(span: Span, fault: &str, help: &str) -> Box<Self> {
        Self::new(
            ProblemKind::Syntax,
            span,
            format!("{fault}, so the file cannot be applied"),
            help,
        )
    }

    pub fn limit(span: Span, fault: &str, help: &str) -> Box<Self> {
        Self::new(
            ProblemKind::Limit,
            span,
            format!("{fault}, so it was not checked"),
            help,
        )
    }
}
