//! The class-file and module-image readers, on the JDK's own classes.

mod support;

use std::fmt::Write;

use fastrand::Rng;
use pandora_linkage::api::{ApiChange, ClassApi};
use pandora_linkage::classfile::{Access, ClassFile, Malformed, Name, Op, Use};
use pandora_linkage::jimage::{JImage, JImageError};
use support::{MODULES, run, tool};

fn sample(jdk: &JImage<'_>, count: usize) -> Vec<String> {
    let mut names: Vec<_> = jdk.class_names().collect();
    names.sort();
    Rng::with_seed(7).shuffle(&mut names);
    names.truncate(count);
    names
}

/// Each member's descriptor, and each instruction's offset with its constant or jump target.
fn outline(class: &ClassFile<'_>) -> Result<String, Malformed> {
    let mut text = String::new();
    for member in class.members() {
        writeln!(text, "{}", member.descriptor).unwrap();
        class.annotations(member.attributes)?;
        let Some(code) = class.code(&member)? else {
            continue;
        };
        class.conversions(&member)?;
        for instruction in code.instructions()? {
            let operand = match instruction.op {
                Op::Member(_, index) => class.pool.member(index).map(|_| format!(" #{index}"))?,
                Op::New(index)
                | Op::NewArray(index)
                | Op::TypeTest(index)
                | Op::Constant(index) => {
                    class.pool.constant(index).map(|_| format!(" #{index}"))?
                }
                Op::Branch(target) | Op::Goto(target) => format!(" {target}"),
                _ => String::new(),
            };
            writeln!(text, "{}{operand}", instruction.offset).unwrap();
        }
    }
    Ok(text)
}

fn outline_of_javap(line: &str) -> Option<String> {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["descriptor:", descriptor] => Some(descriptor.to_owned()),
        [offset, opcode, ref operands @ ..] if opcode.starts_with(char::is_alphabetic) => {
            let offset: u32 = offset.strip_suffix(':')?.parse().ok()?;
            let is_jump = opcode.starts_with("if") || opcode.starts_with("goto");
            Some(match operands.first().filter(|it| is_jump || it.starts_with('#')) {
                Some(operand) => format!("{offset} {}", operand.trim_end_matches(',')),
                None => offset.to_string(),
            })
        }
        _ => None,
    }
}

#[test]
fn agrees_with_javap() {
    let jdk = JImage::parse(&MODULES).unwrap();
    let names = sample(&jdk, 400);
    let urls =
        names.iter().map(|name| format!("jrt:/{}/{name}.class", jdk.class(name).unwrap().module));
    let listing = run(tool("javap").args(["-p", "-s", "-c"]).args(urls));
    let mut expected = listing.lines().filter_map(outline_of_javap);
    for name in &names {
        let class = ClassFile::parse(jdk.class(name).unwrap().bytes).unwrap();
        assert_eq!(class.name, name.as_str());
        for line in outline(&class).unwrap().lines() {
            assert_eq!(Some(line), expected.next().as_deref(), "in {name}");
        }
    }
    assert_eq!(expected.next(), None);
}

/// The JDK's code passes the verifier, so a value that does not fit its use was followed wrongly.
#[test]
fn follows_values_as_the_verifier_does() {
    let jdk = JImage::parse(&MODULES).unwrap();
    let read = |name: Name<'_>| ClassFile::parse(jdk.class(&name.to_str())?.bytes).ok();
    let mut compared = 0;
    for name in sample(&jdk, 4000) {
        let Some(class) = read(name.as_str().into()) else { continue };
        for method in class.methods() {
            for conversion in class.conversions(&method).unwrap() {
                let to = read(conversion.to).unwrap();
                if conversion.usage == Use::Assigned && !to.access.is_interface() {
                    let mut lineage =
                        std::iter::successors(read(conversion.from), |it| read(it.superclass?));
                    assert!(
                        lineage.any(|it| it.name == to.name),
                        "{name}.{}: {conversion:?}",
                        method.name
                    );
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 10_000, "{compared}");
}

#[test]
fn mutated_classes_never_panic() {
    let jdk = JImage::parse(&MODULES).unwrap();
    let mut rng = Rng::with_seed(11);
    let mut parsed = 0;
    for name in sample(&jdk, 200) {
        for _ in 0..50 {
            let mut bytes = jdk.class(&name).unwrap().bytes.to_vec();
            for _ in 0..rng.usize(1..4) {
                let position = rng.usize(..bytes.len());
                bytes[position] = [0, 0xff, rng.u8(..)][rng.usize(..3)];
            }
            if rng.u8(..10) == 0 {
                bytes.truncate(rng.usize(..bytes.len()));
            }
            if let Ok(class) = ClassFile::parse(&bytes) {
                parsed += 1;
                drop((outline(&class), ClassApi::of(&class), class.bootstrap(0)));
                drop((class.nest_host(), class.nest_members(), class.module_exports()));
            }
        }
    }
    assert!(parsed > 1000, "most mutations must get past the header");
}

#[test]
fn reads_a_class_from_the_future() {
    let jdk = JImage::parse(&MODULES).unwrap();
    let mut bytes = jdk.class("sun/security/tools/keytool/Main").unwrap().bytes.to_vec();
    bytes[6..8].copy_from_slice(&144_u16.to_be_bytes());
    let class = ClassFile::parse(&bytes).unwrap();
    assert_eq!(class.version.java_release(), 100);
    assert!(class.declares_main());
}

#[test]
fn compares_apis() {
    let jdk = JImage::parse(&MODULES).unwrap();
    let class = ClassFile::parse(jdk.class("java/util/ArrayList").unwrap().bytes).unwrap();
    assert!(!class.declares_main());
    let old = ClassApi::of(&class).unwrap();
    assert!(old.members.keys().all(|member| !member.contains("elementData")));
    assert_eq!(old.changes_to(&old), []);

    let size = "int java.util.ArrayList.size()";
    let mut new = old.clone();
    new.members.remove(size).unwrap();
    let (removal, addition) = (old.changes_to(&new), new.changes_to(&old));
    assert_eq!(removal, [ApiChange::MemberRemoved(size.into())]);
    assert_eq!(addition, [ApiChange::MemberAdded { member: size.into(), access: Access(1) }]);
    assert!(removal[0].may_break() && !addition[0].may_break());
}

#[test]
fn knows_what_the_jdk_exports() {
    let mut jdk = JImage::parse(&MODULES).unwrap();
    assert_eq!(jdk.class("java/sql/Driver").unwrap().module, "java.sql");
    assert!(jdk.exports("java/lang") && jdk.exports("sun/misc"));
    assert_eq!(jdk.exports("sun/nio/ch"), jdk.java_release() <= 15);
    jdk.add_opens("java.sql/jdk.internal.misc");
    assert!(!jdk.exports("jdk/internal/misc"));
    jdk.add_opens("java.base/jdk.internal.misc");
    assert!(jdk.exports("jdk/internal/misc"));
}

#[test]
fn refuses_damaged_and_compressed_images() {
    assert_eq!(JImage::parse(&[0; 64]).err(), Some(JImageError::NotAnImage));
    for length in [28, 100_000, 3_000_000] {
        assert_eq!(JImage::parse(&MODULES[..length]).err(), Some(JImageError::Corrupt));
    }
    // One resource, whose only attribute is a compressed length.
    let words: [u32; 9] = [0xcafe_dada, 1 << 16, 0, 1, 1, 3, 1, 0, 0];
    let mut image = words.map(u32::to_be_bytes).concat();
    image.extend([6 << 3, 29, 0, 0]);
    // Its header names a method other than zip.
    image.extend([0; 29]);
    assert_eq!(JImage::parse(&image).err(), Some(JImageError::Compressed));
}
