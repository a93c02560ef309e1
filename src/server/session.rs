//! Takes the client's messages one at a time, and checks the open files whenever none is waiting.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::answers::{Answers, FIX_ALL};
use super::checkout::{Findings, Opened, Opener};
use super::documents::Documents;
use super::places::{self, Encoding};
use super::watch::Stamps;
use crate::diagnostics::sentence;
use crate::limits;

/// How often the disk is looked at, for a client that does not watch it.
const POLL: Duration = Duration::from_secs(1);

type Refusal = (ErrorCode, String);

/// Returns whether the client asked it to shut down before it left.
pub fn serve(open: Opener) -> bool {
    let inbox = read_stdin();
    let mut session: Option<Session> = None;
    loop {
        // A burst of keystrokes is checked once.
        let message = inbox.try_recv().or_else(|_| {
            session.iter_mut().for_each(Session::settle);
            inbox.recv_timeout(POLL)
        });
        match (message, &mut session) {
            (Err(RecvTimeoutError::Timeout), session) => {
                session.iter_mut().for_each(Session::look_at_disk)
            }
            (Ok(Message::Notification(note)), Some(session)) if note.method != "exit" => {
                session.take(note)
            }
            (Ok(Message::Notification(note)), None) if note.method != "exit" => {}
            (Ok(Message::Notification(_)) | Err(_), _) => {
                return session.is_some_and(|session| session.is_shut_down);
            }
            (Ok(Message::Request(request)), Some(session)) => {
                let answer = catch_unwind(AssertUnwindSafe(|| session.answer(&request)));
                respond(
                    request,
                    answer.unwrap_or(Err((ErrorCode::InternalError, limits::BUG.to_owned()))),
                );
            }
            (Ok(Message::Request(request)), None) if request.method == "initialize" => {
                let capabilities = session
                    .insert(Session::new(&request.params, open))
                    .capabilities();
                respond(request, Ok(capabilities));
            }
            (Ok(Message::Request(request)), None) => {
                respond(
                    request,
                    Err((
                        ErrorCode::ServerNotInitialized,
                        "send `initialize` first".to_owned(),
                    )),
                );
            }
            (Ok(Message::Response(_)), _) => {}
        }
    }
}

/// A message that cannot be read is passed over. The end of the input closes the channel.
fn read_stdin() -> Receiver<Message> {
    let (sender, inbox) = mpsc::channel();
    thread::spawn(move || {
        loop {
            match Message::read(&mut io::stdin().lock()) {
                Ok(Some(message)) => _ = sender.send(message),
                Err(error) if error.kind() == io::ErrorKind::InvalidData => {}
                _ => return,
            }
        }
    });
    inbox
}

/// A client that has gone closes stdin too, which ends the session.
fn send(message: impl Into<Message>) {
    _ = message.into().write(&mut io::stdout().lock());
}

fn notify(method: &str, params: Value) {
    send(Notification::new(method.to_owned(), params));
}

fn respond(request: Request, answer: Result<Value, Refusal>) {
    send(match answer {
        Ok(result) => Response::new_ok(request.id, result),
        Err((code, message)) => Response::new_err(request.id, code as i32, message),
    });
}

fn parameter<T: DeserializeOwned>(params: &Value, name: &str) -> Result<T, Refusal> {
    T::deserialize(&params[name]).map_err(|_| {
        (
            ErrorCode::InvalidParams,
            format!("`{name}` is missing or malformed"),
        )
    })
}

struct Session<'a> {
    open: Opener<'a>,
    root: PathBuf,
    encoding: Encoding,
    /// The client's capabilities.
    client: Value,
    documents: Documents,
    /// `None` while the configuration has never been usable.
    opened: Option<Opened>,
    stamps: Stamps,
    /// The last that was shown of the configuration's faults.
    fault: Option<String>,
    findings: Findings,
    disk_has_changed: bool,
    text_has_changed: bool,
    /// The client has yet to hear of the latest findings.
    owes_findings: bool,
    requests_sent: i32,
    is_shut_down: bool,
}

impl<'a> Session<'a> {
    fn new(params: &Value, open: Opener<'a>) -> Self {
        let uris = [&params["workspaceFolders"][0]["uri"], &params["rootUri"]];
        let root = uris
            .into_iter()
            .find_map(|uri| places::path_of(uri.as_str()?));
        let client = params["capabilities"].clone();
        let offered = client["general"]["positionEncodings"]
            .as_array()
            .into_iter()
            .flatten();
        Self {
            open,
            root: root
                .or_else(|| std::env::current_dir().ok())
                .unwrap_or_default(),
            encoding: Encoding::choose(offered.filter_map(Value::as_str)),
            client,
            documents: Documents::default(),
            opened: None,
            stamps: Stamps::default(),
            fault: None,
            findings: Findings::new(),
            disk_has_changed: true,
            text_has_changed: false,
            owes_findings: false,
            requests_sent: 0,
            is_shut_down: false,
        }
    }

    fn pulls(&self) -> bool {
        self.client["textDocument"]["diagnostic"].is_object()
    }

    fn watches(&self) -> bool {
        self.client["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true
    }

    fn capabilities(&self) -> Value {
        let mut capabilities = json!({
            "positionEncoding": self.encoding.name(),
            "textDocumentSync": {"openClose": true, "change": 2, "save": true},
            "codeActionProvider": {"codeActionKinds": ["quickfix", FIX_ALL]},
            "completionProvider": {"triggerCharacters": [" ", ","]},
            "hoverProvider": true,
            "definitionProvider": true,
        });
        if self.pulls() {
            capabilities["diagnosticProvider"] =
                json!({"interFileDependencies": true, "workspaceDiagnostics": false});
        }
        json!({"capabilities": capabilities, "serverInfo": {"name": "capilint", "version": env!("CARGO_PKG_VERSION")}})
    }

    fn ask(&mut self, method: &str, params: Value) {
        self.requests_sent += 1;
        send(Request::new(
            self.requests_sent.into(),
            method.to_owned(),
            params,
        ));
    }

    fn take(&mut self, Notification { method, params }: Notification) {
        let document = &params["textDocument"];
        let (uri, version) = (
            document["uri"].as_str().unwrap_or_default(),
            document["version"].as_i64().unwrap_or(0),
        );
        match method.as_str() {
            "initialized" if self.watches() => {
                let watch = json!({
                    "id": "files",
                    "method": "workspace/didChangeWatchedFiles",
                    "registerOptions": {"watchers": [{"globPattern": "**/*"}]},
                });
                return self.ask(
                    "client/registerCapability",
                    json!({"registrations": [watch]}),
                );
            }
            "textDocument/didOpen" => self.documents.open(
                uri,
                version,
                parameter(document, "text").unwrap_or_default(),
            ),
            "textDocument/didChange" => {
                let changes = parameter(&params, "contentChanges").unwrap_or_default();
                self.documents.change(uri, version, changes, self.encoding);
            }
            "textDocument/didClose" => {
                self.documents.close(uri);
                if !self.pulls() {
                    notify(
                        "textDocument/publishDiagnostics",
                        json!({"uri": uri, "diagnostics": []}),
                    );
                }
            }
            "textDocument/didSave" => self.disk_has_changed = true,
            "workspace/didChangeWatchedFiles" => {
                let mut uris = params["changes"]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .filter_map(|change| change["uri"].as_str());
                // Git writes there all the time.
                self.disk_has_changed |= uris.any(|uri| !uri.contains("/.git/"));
                return;
            }
            _ => return,
        }
        self.text_has_changed = true;
    }

    fn look_at_disk(&mut self) {
        self.disk_has_changed |=
            !self.watches() && (self.opened.is_none() || self.stamps.are_outdated());
    }

    /// With a fault in the configuration, the last good one goes on serving.
    fn read_disk(&mut self) {
        let mut files = Vec::new();
        let fault = match (self.open)(&self.root) {
            Ok(checkout) => {
                self.opened = None;
                files = checkout.supporting_files();
                files.extend(
                    checkout
                        .request()
                        .files
                        .iter()
                        .map(|path| path.to_path_buf()),
                );
                self.stamps = Stamps::of(std::mem::take(&mut files), &self.root);
                self.opened = Some(Opened::new(checkout));
                None
            }
            Err(fault) => {
                files.extend(
                    self.opened
                        .iter()
                        .flat_map(|opened| opened.checkout.supporting_files()),
                );
                self.stamps = Stamps::of(files, &self.root);
                Some(sentence(&fault))
            }
        };
        if let Some(fault) = fault.as_ref().filter(|_| fault != self.fault) {
            notify(
                "window/showMessage",
                json!({"type": 1, "message": format!("capilint: {fault}")}),
            );
        }
        self.fault = fault;
    }

    /// Brings the findings up to date.
    fn check(&mut self) {
        // Nothing is read until there is a file to answer for.
        if self.documents.0.is_empty() || self.is_shut_down {
            return;
        }
        if std::mem::take(&mut self.disk_has_changed) {
            self.read_disk();
            self.text_has_changed = true;
        }
        if std::mem::take(&mut self.text_has_changed)
            && let Some(opened) = &self.opened
        {
            self.findings = opened.findings(&self.documents);
            self.owes_findings = true;
        }
    }

    /// Checks, and tells the client.
    fn settle(&mut self) {
        if catch_unwind(AssertUnwindSafe(|| self.check())).is_err() {
            notify(
                "window/logMessage",
                json!({"type": 1, "message": format!("capilint: {}", limits::BUG)}),
            );
        }
        if !std::mem::take(&mut self.owes_findings) {
            return;
        }
        if !self.pulls() {
            for answers in self
                .documents
                .0
                .values()
                .filter_map(|document| self.answers(&document.uri))
            {
                let document = answers.document;
                let params = json!({"uri": document.uri, "version": document.version, "diagnostics": answers.diagnostics()});
                notify("textDocument/publishDiagnostics", params);
            }
        } else if self.client["workspace"]["diagnostics"]["refreshSupport"] == true {
            self.ask("workspace/diagnostic/refresh", Value::Null);
        }
    }

    fn answers(&self, uri: &str) -> Option<Answers<'_>> {
        let (path, document) = self.documents.get(uri)?;
        Some(Answers {
            encoding: self.encoding,
            documents: &self.documents,
            disk: self.opened.as_ref()?.checkout.files(),
            path,
            document,
            findings: self.findings.get(path).map_or(&[], Vec::as_slice),
        })
    }

    fn answer(&mut self, Request { method, params, .. }: &Request) -> Result<Value, Refusal> {
        let question = method.strip_prefix("textDocument/").unwrap_or_default();
        if self.is_shut_down || method == "initialize" {
            return Err((
                ErrorCode::InvalidRequest,
                format!("it is too late for `{method}`"),
            ));
        } else if method == "shutdown" {
            self.is_shut_down = true;
            return Ok(Value::Null);
        } else if ![
            "diagnostic",
            "codeAction",
            "completion",
            "hover",
            "definition",
        ]
        .contains(&question)
        {
            return Err((
                ErrorCode::MethodNotFound,
                "capilint does not answer this request".to_owned(),
            ));
        }
        self.check();
        let answers = self.answers(params["textDocument"]["uri"].as_str().unwrap_or_default());
        if question == "diagnostic" {
            return Ok(
                json!({"kind": "full", "items": answers.map_or(json!([]), |answers| answers.diagnostics())}),
            );
        }
        let (Some(answers), Some(opened)) = (answers, &self.opened) else {
            return Ok(Value::Null);
        };
        opened.with_state(&self.documents, |state| {
            Ok(match question {
                "codeAction" => {
                    let only: Vec<String> =
                        parameter(&params["context"], "only").unwrap_or_default();
                    answers.actions(state, parameter(params, "range")?, &only)
                }
                "completion" => answers.completion(state, parameter(params, "position")?),
                "hover" => answers.hover(state, parameter(params, "position")?),
                _ => answers.definition(state, parameter(params, "position")?),
            })
        })
    }
}
