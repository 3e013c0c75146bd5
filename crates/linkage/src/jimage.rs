//! The JDK's `lib/modules` file, from Java 9 on.
//!
//! Layout: a header of seven words, a perfect hash table that this reader does not need, an offset
//! for each resource's attributes, the attributes, the strings, and then the resources' contents.

use std::fmt;
use std::io::Read;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::classfile::{ClassFile, Name, Version};

const MAGIC: u32 = 0xcafe_dada;
const HEADER_LENGTH: usize = 28;
/// The packages that `--illegal-access=permit` opens, one a line.
const JAVA_8_PACKAGES: [&str; 3] = ["jdk/internal/module", "jdk8_packages", "dat"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JImageError {
    NotAnImage,
    UnknownVersion { major: u16, minor: u16 },
    Compressed,
    Corrupt,
}

impl fmt::Display for JImageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAnImage => f.write_str("not a JDK module image"),
            Self::UnknownVersion { major, minor } => {
                write!(f, "the module image has the unknown format {major}.{minor}")
            }
            Self::Compressed => f.write_str(
                "the module image was made with `jlink --compress=1`; compress it as zip, or \
                 use a full JDK of the same release",
            ),
            Self::Corrupt => f.write_str("the module image is truncated or corrupt"),
        }
    }
}

impl std::error::Error for JImageError {}

type Result<T> = std::result::Result<T, JImageError>;

#[derive(Clone, Copy, Debug)]
pub struct JdkClass<'a> {
    pub module: &'a str,
    pub bytes: &'a [u8],
}

/// The classes that a JDK gives to class path code. Names use slashes.
pub struct JImage<'a> {
    /// By package and simple name, as the image stores them.
    classes: FxHashMap<&'a str, Package<'a>>,
    modules_by_package: FxHashMap<&'a str, &'a str>,
    exported: FxHashSet<String>,
    java_release: u16,
}

impl<'a> JImage<'a> {
    /// Reads the index and the module descriptors, so a mapped image is mostly left untouched.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let sections = Sections::parse(bytes)?;
        let resources = sections.resources().collect::<Result<Vec<_>>>()?;

        let mut exported = FxHashSet::default();
        let mut resolved_modules = FxHashSet::default();
        for resource in resources.iter().filter(|it| it.path == ["", "module-info", "class"]) {
            let descriptor =
                ClassFile::parse(resource.content.bytes()?).or(Err(JImageError::Corrupt))?;
            if !descriptor.is_opt_in_module() {
                let packages = descriptor.module_exports().or(Err(JImageError::Corrupt))?;
                exported.extend(packages.iter().map(Name::to_string));
                resolved_modules.insert(resource.module);
            }
        }

        let mut classes: FxHashMap<_, Package> = FxHashMap::default();
        let mut modules_by_package = FxHashMap::default();
        for &Resource { module, path: [package, base, extension], ref content } in &resources {
            if extension == "class" && !package.is_empty() && resolved_modules.contains(module) {
                classes.entry(package).or_default().insert(base, (module, content.clone()));
                modules_by_package.insert(package, module);
            }
        }

        let object = classes.get("java/lang").and_then(|package| package.get("Object"));
        let (_, object) = object.ok_or(JImageError::Corrupt)?;
        let java_release =
            Version::of(object.bytes()?).or(Err(JImageError::Corrupt))?.java_release();
        // Up to Java 15 the packages of Java 8 are open by default, to bytecode as to reflection.
        if java_release <= 15 {
            match resources.iter().find(|it| it.path == JAVA_8_PACKAGES) {
                Some(list) => exported.extend(
                    String::from_utf8_lossy(list.content.bytes()?)
                        .lines()
                        .map(|it| it.replace('.', "/")),
                ),
                None => exported.extend(modules_by_package.keys().map(|&it| it.to_owned())),
            }
        }
        Ok(Self { classes, modules_by_package, exported, java_release })
    }

    pub fn java_release(&self) -> u16 {
        self.java_release
    }

    pub fn class(&self, name: &str) -> Option<JdkClass<'_>> {
        let (package, base) = name.rsplit_once('/')?;
        let (module, content) = self.classes.get(package)?.get(base)?;
        Some(JdkClass { module, bytes: content.bytes().ok()? })
    }

    /// Every class's name, in no particular order.
    pub fn class_names(&self) -> impl Iterator<Item = String> {
        let packages = self.classes.iter();
        packages.flat_map(|(package, all)| all.keys().map(move |base| format!("{package}/{base}")))
    }

    pub fn module_of(&self, package: &str) -> Option<&'a str> {
        self.modules_by_package.get(package).copied()
    }

    /// Whether class path code may link to the package's public classes.
    pub fn exports(&self, package: &str) -> bool {
        self.exported.contains(package)
    }

    /// Applies an `Add-Opens` or `Add-Exports` value, such as `java.base/sun.nio.ch`.
    /// As in the JVM, one that names no package of that module does nothing.
    pub fn add_opens(&mut self, module_and_package: &str) {
        if let Some((module, package)) = module_and_package.split_once('/') {
            let package = package.replace('.', "/");
            if self.module_of(&package) == Some(module) {
                self.exported.insert(package);
            }
        }
    }
}

struct Resource<'a> {
    module: &'a str,
    /// The folder, the base name and the extension.
    path: [&'a str; 3],
    content: Content<'a>,
}

/// Each class's module and content, by its simple name.
type Package<'a> = FxHashMap<&'a str, (&'a str, Content<'a>)>;

#[derive(Clone)]
enum Content<'a> {
    Plain(&'a [u8]),
    /// A zlib stream, which is inflated at its first use. The number is its length then.
    Zipped(&'a [u8], u64, OnceLock<Option<Vec<u8>>>),
}

impl Content<'_> {
    fn bytes(&self) -> Result<&[u8]> {
        match self {
            Self::Plain(bytes) => Ok(bytes),
            Self::Zipped(stream, length, inflated) => {
                let inflate = || {
                    let mut bytes = Vec::new();
                    let mut reader = flate2::bufread::ZlibDecoder::new(*stream).take(*length);
                    reader.read_to_end(&mut bytes).ok().map(|_| bytes)
                };
                inflated.get_or_init(inflate).as_deref().ok_or(JImageError::Corrupt)
            }
        }
    }
}

struct Sections<'a> {
    /// Words are in the byte order of the JDK's platform.
    read_word: fn([u8; 4]) -> u32,
    offsets: &'a [u8],
    attributes: &'a [u8],
    strings: &'a [u8],
    contents: &'a [u8],
}

impl<'a> Sections<'a> {
    fn parse(bytes: &'a [u8]) -> Result<Self> {
        let (header, mut rest) =
            bytes.split_at_checked(HEADER_LENGTH).ok_or(JImageError::NotAnImage)?;
        let (words, _) = header.as_chunks::<4>();
        let read_word = [u32::from_le_bytes, u32::from_be_bytes]
            .into_iter()
            .find(|read| read(words[0]) == MAGIC)
            .ok_or(JImageError::NotAnImage)?;
        let [_, version, _, _, table_length, attributes_length, strings_length] =
            std::array::from_fn(|index| read_word(words[index]));
        let (major, minor) = ((version >> 16) as u16, version as u16);
        if major != 1 {
            return Err(JImageError::UnknownVersion { major, minor });
        }
        let mut section = |length: u64| {
            let taken = slice(rest, 0, length)?;
            rest = &rest[taken.len()..];
            Ok(taken)
        };
        section(u64::from(table_length) * 4)?;
        let offsets = section(u64::from(table_length) * 4)?;
        let attributes = section(attributes_length.into())?;
        let strings = section(strings_length.into())?;
        Ok(Self { read_word, offsets, attributes, strings, contents: rest })
    }

    fn resources(&self) -> impl Iterator<Item = Result<Resource<'a>>> {
        let (offsets, _) = self.offsets.as_chunks::<4>();
        offsets.iter().map(|&offset| self.resource((self.read_word)(offset).into()))
    }

    /// An attribute is a byte that holds its kind and length, then a big-endian value. Kind 0 ends them.
    fn resource(&self, mut position: u64) -> Result<Resource<'a>> {
        let mut values = [0; 8];
        loop {
            let head = slice(self.attributes, position, 1)?[0];
            let (kind, length) = (usize::from(head >> 3), u64::from(head & 7) + 1);
            if kind == 0 {
                break;
            }
            let digits = slice(self.attributes, position + 1, length)?;
            if let Some(value) = values.get_mut(kind) {
                *value = digits.iter().fold(0, |value, &digit| (value << 8) | u64::from(digit));
            }
            position += 1 + length;
        }
        let [_, module, folder, base, extension, offset, compressed_length, length] = values;
        let content = match compressed_length {
            0 => Content::Plain(slice(self.contents, offset, length)?),
            _ => self.compressed(slice(self.contents, offset, compressed_length)?, length)?,
        };
        Ok(Resource {
            module: self.string(module)?,
            path: [self.string(folder)?, self.string(base)?, self.string(extension)?],
            content,
        })
    }

    /// Its header has a magic word, two lengths, the method's name, its settings and a flag.
    fn compressed(&self, stored: &'a [u8], length: u64) -> Result<Content<'a>> {
        const METHOD_AT: usize = 20;
        const LENGTH: usize = 29;
        let (header, stream) = stored.split_at_checked(LENGTH).ok_or(JImageError::Corrupt)?;
        let method = (self.read_word)(std::array::from_fn(|at| header[METHOD_AT + at]));
        match self.string(method.into())? {
            "zip" => Ok(Content::Zipped(stream, length, OnceLock::new())),
            _ => Err(JImageError::Compressed),
        }
    }

    fn string(&self, offset: u64) -> Result<&'a str> {
        let rest = usize::try_from(offset).ok().and_then(|offset| self.strings.get(offset..));
        rest.and_then(|rest| std::ffi::CStr::from_bytes_until_nul(rest).ok()?.to_str().ok())
            .ok_or(JImageError::Corrupt)
    }
}

fn slice(bytes: &[u8], offset: u64, length: u64) -> Result<&[u8]> {
    let range = usize::try_from(offset).ok().zip(usize::try_from(length).ok());
    range
        .and_then(|(offset, length)| bytes.get(offset..)?.get(..length))
        .ok_or(JImageError::Corrupt)
}
