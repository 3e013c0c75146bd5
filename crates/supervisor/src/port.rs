//! Asks an app's port on 127.0.0.1 whether the app is up.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::time::Duration;

const ANSWER_TIME: Duration = Duration::from_secs(30);
const MAX_BODY_BYTES: u64 = 1 << 20;

pub fn is_open(port: u16) -> bool {
    connect(port).is_ok()
}

/// Sends an HTTP GET, and returns the answer's first line.
pub fn get(port: u16, path: &str) -> io::Result<String> {
    let mut stream = connect(port)?;
    stream.set_read_timeout(Some(ANSWER_TIME))?;
    write!(stream, "GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nConnection: close\r\n\r\n")?;
    let mut answer = BufReader::new(stream);
    let mut status = String::new();
    if answer.read_line(&mut status)? == 0 {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    // The body may never end, and the first line shows that the app has answered.
    let _ = io::copy(&mut answer.take(MAX_BODY_BYTES), &mut io::sink());
    Ok(status.trim().to_owned())
}

fn connect(port: u16) -> io::Result<TcpStream> {
    TcpStream::connect_timeout(&SocketAddr::from((Ipv4Addr::LOCALHOST, port)), ANSWER_TIME)
}
