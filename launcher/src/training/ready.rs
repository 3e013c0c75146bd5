//! Tells when an app under training is ready.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

const ANSWER_TIME: Duration = Duration::from_secs(30);

/// Passes the app's output on, and raises the flag at a line that holds the text.
pub fn watch(
    from: impl Read + Send + 'static,
    mut to: impl Write + Send + 'static,
    text: String,
    seen: Arc<AtomicBool>,
) -> thread::JoinHandle<()> {
    thread::spawn(move || {
        for line in BufReader::new(from).split(b'\n').map_while(Result::ok) {
            // The app must not block because nobody reads us.
            let _ = to.write_all(&[&line[..], b"\n"].concat());
            seen.fetch_or(String::from_utf8_lossy(&line).contains(&text), Ordering::Relaxed);
        }
    })
}

pub fn connect(port: u16) -> io::Result<TcpStream> {
    TcpStream::connect_timeout(&SocketAddr::from((Ipv4Addr::LOCALHOST, port)), ANSWER_TIME)
}

/// Returns the answer's first line.
pub fn request(port: u16, path: &str) -> io::Result<String> {
    let mut stream = connect(port)?;
    stream.set_read_timeout(Some(ANSWER_TIME))?;
    write!(stream, "GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nConnection: close\r\n\r\n")?;
    let (mut answer, mut status) = (BufReader::new(stream), String::new());
    if answer.read_line(&mut status)? == 0 {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    // The body may never end, and its first line shows that the app has answered.
    let _ = io::copy(&mut answer.take(1 << 20), &mut io::sink());
    Ok(status.trim().to_owned())
}
