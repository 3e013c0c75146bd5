//! The JDK under test: the one at `JAVA_HOME`, or else the one on the `PATH`.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use memmap2::Mmap;

const TIME_LIMIT: Duration = Duration::from_secs(180);

static HOME: LazyLock<PathBuf> = LazyLock::new(|| {
    if let Some(home) = std::env::var_os("JAVA_HOME").filter(|home| !home.is_empty()) {
        return home.into();
    }
    let settings = run(Command::new("java").args(["-XshowSettings:properties", "-version"]));
    let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
    home.expect("java prints its home").into()
});

pub static MODULES: LazyLock<Mmap> = LazyLock::new(|| {
    let file = File::open(HOME.join("lib/modules")).expect("the tests need JDK 9 or later");
    // SAFETY: nothing writes to an installed JDK.
    unsafe { Mmap::map(&file) }.unwrap()
});

pub fn tool(name: &str) -> Command {
    Command::new(HOME.join("bin").join(name))
}

/// Returns stdout and stderr together, and panics unless the command succeeds in time.
pub fn run(command: &mut Command) -> String {
    let mut log = tempfile::tempfile().unwrap();
    command.stdout(log.try_clone().unwrap()).stderr(log.try_clone().unwrap());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let started = Instant::now();
    while child.try_wait().unwrap().is_none() && started.elapsed() < TIME_LIMIT {
        std::thread::sleep(Duration::from_millis(20));
    }
    child.kill().unwrap();
    let status = child.wait().unwrap();
    let mut output = Vec::new();
    log.rewind().unwrap();
    log.read_to_end(&mut output).unwrap();
    let output = String::from_utf8_lossy(&output).into_owned();
    assert!(status.success(), "{:?}: {status}\n{output}", command.get_program());
    output
}
