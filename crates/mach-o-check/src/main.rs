//! `pandora-mach-o-check PLATFORM FILE` checks what macOS checks before it starts a program: the
//! header, the libraries that it imports from, and the signature.

#![forbid(unsafe_code)]

mod signature;

use std::error::Error;
use std::process::ExitCode;

use object::LittleEndian;
use object::macho::{self, MachHeader64};
use object::read::macho::{LoadCommandVariant, MachHeader};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Every macOS has these.
const SYSTEM_LIBRARIES: [&str; 3] =
    ["/usr/lib/libSystem.B.dylib", "/usr/lib/libiconv.2.dylib", "/usr/lib/libcharset.1.dylib"];

fn main() -> ExitCode {
    let [platform, file] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        eprintln!("Usage: pandora-mach-o-check PLATFORM FILE");
        return ExitCode::from(2);
    };
    match fs_err::read(file).map_err(Box::from).and_then(|bytes| check(platform, &bytes)) {
        Ok(summary) => {
            println!("{file}: {summary}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{file} would not start on {platform}: {error}");
            ExitCode::FAILURE
        }
    }
}

fn require(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

fn check(platform: &str, bytes: &[u8]) -> Result<String> {
    let (header, order) = (MachHeader64::<LittleEndian>::parse(bytes, 0)?, LittleEndian);
    let is_arm = platform == "osx-aarch_64";
    let processor = if is_arm { macho::CPU_TYPE_ARM64 } else { macho::CPU_TYPE_X86_64 };
    require(header.cputype(order) == processor, "it is for another processor")?;
    require(header.filetype(order) == macho::MH_EXECUTE, "it is no program")?;
    // With these, each imported symbol was found in a named library when the file was linked.
    let flags = macho::MH_PIE | macho::MH_TWOLEVEL | macho::MH_NOUNDEFS;
    require(header.flags(order) & flags == flags, "it has unbound symbols, or a fixed address")?;

    let (mut has_entry, mut oldest, mut signed) = (false, None, None);
    let mut commands = header.load_commands(order, bytes, 0)?;
    while let Some(command) = commands.next()? {
        match command.variant()? {
            LoadCommandVariant::EntryPoint(_) => has_entry = true,
            LoadCommandVariant::BuildVersion(it, ..)
                if it.platform.get(order) == macho::PLATFORM_MACOS =>
            {
                oldest = Some(it.minos.get(order) >> 16);
            }
            LoadCommandVariant::Dylib(it) => {
                let name = String::from_utf8_lossy(command.string(order, it.dylib.name)?);
                require(SYSTEM_LIBRARIES.contains(&&*name), &format!("it imports from {name}"))?;
            }
            LoadCommandVariant::LinkeditData(it) if command.cmd() == macho::LC_CODE_SIGNATURE => {
                signed = Some(it.dataoff.get(order) as usize);
            }
            _ => {}
        }
    }
    require(has_entry, "it has no entry point")?;
    let oldest = oldest.ok_or("it names no version of macOS")?;
    require(signed.is_some() || !is_arm, "it has no signature, which Arm demands")?;
    let signature = match signed {
        Some(at) => format!("its signature covers {} pages", signature::verify(bytes, at)?),
        None => "it is not signed, and needs no signature".to_owned(),
    };
    Ok(format!("for macOS {oldest} or later; it imports only from the system; {signature}"))
}
