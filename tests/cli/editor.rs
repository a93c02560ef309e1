//! A client of the language server.

use std::io::{BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_server::Message;
use serde_json::{Value, json};

use crate::sandbox::{BINARY, Sandbox};

/// Marks a place in a text.
pub const HERE: char = '¦';

pub struct Editor<'a> {
    pub sandbox: &'a Sandbox,
    pub server: Child,
    /// What it said that it can do.
    pub capabilities: Value,
    inbox: Receiver<Value>,
    /// Its notifications and requests that no test has taken yet.
    unread: Vec<Value>,
    count: i64,
}

impl<'a> Editor<'a> {
    pub fn start(sandbox: &'a Sandbox, capabilities: Value) -> Self {
        let mut command = sandbox.command(BINARY);
        let mut server = command
            .arg("lsp")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, inbox) = mpsc::channel();
        std::thread::spawn(move || {
            // Anything but the protocol on stdout fails here.
            while let Some(message) = Message::read(&mut output).unwrap() {
                _ = sender.send(serde_json::to_value(message).unwrap());
            }
        });
        let mut editor = Self {
            sandbox,
            server,
            capabilities: Value::Null,
            inbox,
            unread: Vec::new(),
            count: 0,
        };
        let answer = editor.request(
            "initialize",
            json!({"rootUri": editor.uri(""), "capabilities": capabilities}),
        );
        editor.capabilities = answer["result"]["capabilities"].clone();
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn uri(&self, name: &str) -> String {
        let path = self.sandbox.path(name).to_string_lossy().replace('\\', "/");
        format!(
            "file:///{}",
            path.trim_start_matches('/').replace(' ', "%20")
        )
    }

    pub fn send(&mut self, text: &str) {
        let input = self.server.stdin.as_mut().unwrap();
        write!(input, "Content-Length: {}\r\n\r\n{text}", text.len()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.count += 1;
        let id = self.count;
        self.send(
            &json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string(),
        );
        self.wait_for(&|message| message["id"] == id && message["method"].is_null())
    }

    pub fn wait_for(&mut self, is_wanted: &dyn Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(at) = self.unread.iter().position(is_wanted) {
                return self.unread.remove(at);
            }
            let message = self.inbox.recv_timeout(Duration::from_secs(120));
            self.unread
                .push(message.unwrap_or_else(|_| panic!("it said only {:?}", self.unread)));
        }
    }

    pub fn open(&mut self, name: &str, text: &str) {
        let document =
            json!({"uri": self.uri(name), "languageId": "yaml", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub fn open_saved(&mut self, name: &str) {
        self.open(name, &self.sandbox.read(name));
    }

    /// The next diagnostics of a file that have these codes.
    pub fn wait_for_codes(&mut self, name: &str, codes: &[&str]) -> Value {
        let uri = self.uri(name);
        let message = self.wait_for(&|message| {
            let found = message["params"]["diagnostics"]
                .as_array()
                .into_iter()
                .flatten();
            message["params"]["uri"] == uri && found.map(|found| &found["code"]).eq(codes)
        });
        self.unread
            .retain(|message| message["params"]["uri"] != uri);
        message["params"]["diagnostics"].clone()
    }

    /// Opens a text, and asks about its marked place.
    pub fn ask(&mut self, question: &str, name: &str, marked: &str) -> Value {
        let before = marked.split(HERE).next().unwrap();
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({"line": before.matches('\n').count(), "character": column});
        self.open(name, &marked.replace(HERE, ""));
        let params = json!({
            "textDocument": {"uri": self.uri(name)},
            "position": position,
            "range": {"start": position, "end": position},
            "context": {"diagnostics": []},
        });
        let answer = self.request(&format!("textDocument/{question}"), params);
        assert!(answer["error"].is_null(), "{answer}");
        answer["result"].clone()
    }
}

impl Drop for Editor<'_> {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        _ = self.server.wait();
    }
}
