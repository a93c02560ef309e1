//! One line on a terminal that shows that a long run is alive.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::project::Tally;

const DELAY: Duration = Duration::from_secs(1);
const INTERVAL: Duration = Duration::from_millis(100);
const CLEAR_LINE: &str = "\r\x1b[K";

/// The line goes when this is dropped, which must be before anything else is written.
#[derive(Default)]
pub struct Progress {
    pub tally: Arc<Tally>,
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    pub fn start(is_wanted: bool) -> Self {
        let mut progress = Self::default();
        if is_wanted
            && io::stderr().is_terminal()
            && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
        {
            let (stop, stopped) = mpsc::channel();
            let tally = progress.tally.clone();
            // A run goes on without the line if no thread can be had.
            let painter = thread::Builder::new().spawn(move || paint(&tally, &stopped));
            progress.painter = painter.ok().map(|thread| (stop, thread));
        }
        progress
    }
}

fn paint(tally: &Tally, stopped: &mpsc::Receiver<()>) {
    let mut wait = DELAY;
    while stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        let line = match tally.total.load(Relaxed) {
            0 => "reading".to_owned(),
            total => format!("checked {} of {total}", tally.done.load(Relaxed).min(total)),
        };
        let _ = write!(io::stderr(), "{CLEAR_LINE}capilint: {line}\r");
        wait = INTERVAL;
    }
    if wait == INTERVAL {
        let _ = write!(io::stderr(), "{CLEAR_LINE}");
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, painter)) = self.painter.take() {
            drop(stop);
            let _ = painter.join();
        }
    }
}
