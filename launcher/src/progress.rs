//! One line on a terminal that says what a long command is doing, and for how long.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// A step that is done before this is never shown.
const TICK: Duration = Duration::from_millis(300);
const CLEAR: &str = "\r\x1b[K";

pub struct Line {
    step: Option<(String, Instant)>,
    is_shown: bool,
}

static LINE: Mutex<Line> = Mutex::new(Line { step: None, is_shown: false });

/// Runs `work`, and shows `label` meanwhile.
pub fn during<T>(label: impl Into<String>, work: impl FnOnce() -> T) -> T {
    static TICKER: Once = Once::new();
    if !io::stderr().is_terminal() || !pandora_system::processes::enable_escapes() {
        return work();
    }
    TICKER.call_once(|| drop(thread::spawn(tick)));
    let outer = cleared().step.replace((label.into(), Instant::now()));
    let result = work();
    cleared().step = outer;
    result
}

/// Takes the line off the screen. It stays off while the guard lives.
pub fn cleared() -> MutexGuard<'static, Line> {
    let mut line = LINE.lock().unwrap_or_else(PoisonError::into_inner);
    if std::mem::take(&mut line.is_shown) {
        let _ = write!(io::stderr(), "{CLEAR}");
    }
    line
}

fn tick() {
    loop {
        thread::sleep(TICK);
        let mut line = LINE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((label, start)) = line.step.as_ref().filter(|(_, start)| start.elapsed() > TICK)
        {
            let _ = write!(io::stderr(), "{CLEAR}{label} ({} s)", start.elapsed().as_secs());
            line.is_shown = true;
        }
    }
}
