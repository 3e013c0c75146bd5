//! Times processes in interleaved rounds, and prints medians as ratios to the first.

use std::env;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

const TIME_LIMIT: Duration = Duration::from_secs(300);

#[derive(Clone, Copy)]
pub struct Sample {
    pub seconds: f64,
    /// Peak resident memory.
    pub megabytes: f64,
}

/// When the clock stops.
#[derive(Clone, Copy)]
pub enum Goal {
    Exit,
    /// A line of stdout that starts with this.
    Line(&'static str),
    /// An HTTP 200 on this port.
    Answer(u16),
}

/// What happens at the goal.
#[derive(Clone, Copy, PartialEq)]
pub enum Then {
    Kill,
    /// So that the JVM writes its class archive.
    Terminate,
}

pub type Contender<'a> = (&'static str, Box<dyn Fn() -> Option<Sample> + 'a>);

pub struct Table {
    pub title: String,
    /// `None` for one that does not work.
    pub rows: Vec<(&'static str, Option<Sample>)>,
}

/// `None` if it fails or ends before the goal.
pub fn time(command: &mut Command, goal: Goal, then: Then) -> Option<Sample> {
    let stdout = if matches!(goal, Goal::Line(_)) { Stdio::piped() } else { Stdio::null() };
    command.stdin(Stdio::null()).stdout(stdout).stderr(Stdio::null());
    let start = Instant::now();
    #[expect(clippy::zombie_processes, reason = "wait4 reaps it, and also gives its memory")]
    let mut child = command.spawn().unwrap();
    let id = child.id() as i32;
    let (_alive, watched) = mpsc::channel::<()>();
    thread::spawn(move || {
        if watched.recv_timeout(TIME_LIMIT) == Err(RecvTimeoutError::Timeout) {
            signal(id, libc::SIGKILL);
        }
    });
    let mut lines = child.stdout.take().map(|out| BufReader::new(out).lines());
    let reached = match goal {
        Goal::Exit => None,
        Goal::Line(text) => {
            Some(lines.iter_mut().flatten().flatten().any(|it| it.starts_with(text)))
        }
        Goal::Answer(port) => Some(answers(&child, port)),
    }
    .map(|reached| reached.then(|| start.elapsed()));
    if reached.is_some() {
        signal(id, if then == Then::Kill { libc::SIGKILL } else { libc::SIGTERM });
        lines.into_iter().flatten().for_each(drop);
    }
    // SAFETY: all-zero is a valid rusage, and wait4 fills both for our own child.
    let (status, usage) = unsafe {
        let (mut status, mut usage) = (0, std::mem::zeroed());
        libc::wait4(id, &mut status, 0, &mut usage);
        (status, usage)
    };
    let elapsed = reached.unwrap_or((status == 0).then(|| start.elapsed()))?;
    Some(Sample {
        seconds: elapsed.as_secs_f64(),
        megabytes: usage.ru_maxrss as f64 * 1024.0 / 1e6,
    })
}

fn answers(server: &Child, port: u16) -> bool {
    let has_ended = || {
        let stat = fs_err::read_to_string(format!("/proc/{}/stat", server.id())).unwrap();
        stat.contains(") Z ")
    };
    while !has_ended() {
        if let Ok(mut stream) = TcpStream::connect(("127.0.0.1", port)) {
            let mut answer = String::new();
            let sent = stream.write_all(b"GET / HTTP/1.0\r\n\r\n");
            return sent.and_then(|()| stream.read_to_string(&mut answer)).is_ok()
                && answer.contains("\"answer\"");
        }
        thread::sleep(Duration::from_millis(10));
    }
    false
}

fn signal(id: i32, number: i32) {
    // SAFETY: it takes plain numbers, and the target is our own child, which is not yet reaped.
    unsafe { libc::kill(id, number) };
}

/// `BENCH_ROUNDS` replaces `rounds`.
pub fn race(title: String, rounds: usize, contenders: &[Contender]) -> Table {
    let rounds = env::var("BENCH_ROUNDS").map_or(rounds, |text| text.parse().unwrap());
    let mut samples = vec![Some(Vec::new()); contenders.len()];
    for round in 0..rounds {
        // Each round starts one further on, so that none always follows the same neighbour.
        for at in (0..contenders.len()).map(|at| (at + round) % contenders.len()) {
            samples[at] = samples[at].take().and_then(|mut so_far| {
                so_far.push(contenders[at].1()?);
                Some(so_far)
            });
        }
    }
    let sorted = |samples: &[Sample], of: fn(&Sample) -> f64| {
        let mut values = Vec::from_iter(samples.iter().map(of));
        values.sort_by(f64::total_cmp);
        values
    };
    println!("\n{title}, median of {rounds}\n");
    println!("| | seconds | range | ratio | by round, 95% | peak MB | ratio |");
    println!("|---|---|---|---|---|---|---|");
    let first = samples[0].clone().expect("the first contender must work");
    let mut rows: Vec<(&str, Option<Sample>)> = Vec::new();
    for ((name, _), samples) in contenders.iter().zip(samples) {
        let Some(samples) = samples else {
            println!("| {name} | fails | | | | | |");
            rows.push((name, None));
            continue;
        };
        let times = sorted(&samples, |it| it.seconds);
        let (seconds, megabytes) =
            (times[rounds / 2], sorted(&samples, |it| it.megabytes)[rounds / 2]);
        rows.push((name, Some(Sample { seconds, megabytes })));
        let base = rows[0].1.unwrap();
        let memory = match megabytes.is_nan() {
            true => "|".to_owned(),
            false => format!("{megabytes:.0} | {:.2}", megabytes / base.megabytes),
        };
        println!(
            "| {name} | {seconds:.3} | {:.3}-{:.3} | {:.2} | {} | {memory} |",
            times[0],
            times[rounds - 1],
            seconds / base.seconds,
            ratio_by_round(&samples, &first),
        );
    }
    Table { title, rows }
}

/// The median of each round's ratio, which a drifting machine disturbs less, and the sign test's
/// 95% interval for it. Under six rounds there is no such interval.
fn ratio_by_round(own: &[Sample], first: &[Sample]) -> String {
    let mut ratios = Vec::from_iter(own.iter().zip(first).map(|(a, b)| a.seconds / b.seconds));
    ratios.sort_by(f64::total_cmp);
    let rounds = ratios.len();
    if rounds < 6 {
        return String::new();
    }
    let outside = ((rounds as f64 - 1.0) / 2.0 - 0.98 * (rounds as f64).sqrt()) as usize;
    let [low, median, high] = [outside, rounds / 2, rounds - 1 - outside].map(|at| ratios[at]);
    format!("{median:.2} ({low:.2}-{high:.2})")
}

/// Reads files into the page cache, which a machine may have emptied since the last round.
pub fn warm(paths: impl IntoIterator<Item = PathBuf>) {
    for entry in paths.into_iter().flat_map(walkdir::WalkDir::new).flatten() {
        if let Ok(mut file) = std::fs::File::open(entry.path()) {
            let _ = std::io::copy(&mut file, &mut std::io::sink());
        }
    }
}

pub fn quietly(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(
        output.status.success(),
        "{command:?}\n{stdout}{}",
        String::from_utf8_lossy(&output.stderr)
    );
    stdout
}

pub fn default_jdk() -> PathBuf {
    let path = env::var_os("PATH").unwrap();
    let java = env::split_paths(&path).find_map(|folder| folder.join("java").canonicalize().ok());
    java.expect("java must be on PATH").ancestors().nth(2).unwrap().to_owned()
}

pub fn version_of(jdk: &Path) -> u32 {
    let release = fs_err::read_to_string(jdk.join("release")).unwrap();
    let version = release.split("JAVA_VERSION=\"").nth(1).unwrap();
    version.split(['.', '"']).next().unwrap().parse().unwrap()
}
