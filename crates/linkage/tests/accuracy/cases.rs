//! Expands `changes.txt` into Java sources.

use fastrand::Rng;

const TYPES: [(&str, &str); 6] = [
    ("int", "1"),
    ("long", "2L"),
    ("double", "3.5"),
    ("boolean", "true"),
    ("StringBuilder", "new StringBuilder()"),
    ("java.io.File", "new java.io.File(\"f\")"),
];

/// The app's `main`, around a change's statements. The first runs them plainly.
const SETTINGS: [&str; 12] = [
    "$USE",
    "Runnable task = () -> { $USE }; task.run();",
    "new Thread() { public void run() { $USE } }.run();",
    "try { $USE } catch (LinkageError caught) {}",
    "try { $USE } catch (RuntimeException caught) { $SWALLOW }",
    "try { $USE } catch (NoClassDefFoundError caught) {}",
    "try (java.io.StringReader in = new java.io.StringReader(\"\")) { $USE }",
    "class L { void go() { $USE } } try { new L().go(); } catch (IncompatibleClassChangeError caught) {}",
    "class L { void go() { $USE } } try { new L().go(); } catch (Throwable caught) { $SWALLOW }",
    "try { $USE } catch (Throwable caught) { $SWALLOW }",
    "class L { void go() { $USE } } try { new L().go(); } catch (LinkageError caught) {} new L().go();",
    "switch (args.length) { case 0: $USE break; case 9: case 900: return; default: }",
];

/// Tells the oracle what a wide `catch` has hidden.
const SWALLOW: &str = "System.setProperty(\"swallowed\", caught.getClass().getName());";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Flat,
    Isolated,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Old,
    New,
}

pub struct Source {
    /// Such as `c7/lib/A`.
    pub class: String,
    pub text: String,
    pub stays_in_app: bool,
}

/// A line of a service file. Classes are named with dots.
pub struct Provider {
    pub is_in_app: bool,
    pub interface: String,
    pub class: String,
}

pub struct Case {
    pub title: &'static str,
    pub package: String,
    pub layout: Layout,
    pub setting: &'static str,
    pub providers: Vec<Provider>,
    /// Pairs of a package tag and a declaration.
    classes: Vec<(&'static str, String)>,
}

/// Every change in both layouts, once plainly and twice in a random setting.
pub fn generate(seed: u64, java_release: u16) -> Vec<Case> {
    let mut rng = Rng::with_seed(seed);
    let mut cases = Vec::new();
    for change in include_str!("changes.txt").split("\n\n= ").skip(1) {
        if change.contains("sealed") && java_release < 17 {
            continue;
        }
        for layout in [Layout::Flat, Layout::Isolated] {
            for choices in [0..1, 1..SETTINGS.len(), 1..SETTINGS.len()] {
                let setting = SETTINGS[rng.usize(choices)];
                let package = format!("c{}", cases.len());
                cases.push(Case::new(change, package, layout, setting, &mut rng));
            }
        }
    }
    cases
}

impl Case {
    fn new(
        change: &'static str,
        package: String,
        layout: Layout,
        setting: &'static str,
        rng: &mut Rng,
    ) -> Self {
        let mut types = TYPES;
        rng.shuffle(&mut types);
        let [(t, v), (u, w), ..] = types;
        let fill = |text: String| {
            let values = [("$T", t), ("$V", v), ("$U", u), ("$W", w), ("$P", &package)];
            values.iter().fold(text, |text, (name, value)| text.replace(name, value))
        };
        let (title, lines) = change.split_once('\n').unwrap();
        let declare = |line: &'static str| match line.split_once(' ').unwrap() {
            ("use", statements) => {
                let body = setting.replace("$USE", statements).replace("$SWALLOW", SWALLOW);
                let main = format!(
                    "public class Main {{ public static void main(String[] args) {{ {body} }} }}"
                );
                ("app", fill(main))
            }
            (tag, declaration) => (tag, fill(declaration.to_owned())),
        };
        let (providers, classes): (Vec<_>, Vec<_>) =
            lines.lines().partition(|line| line.starts_with("provide "));
        let provider = |line: &str| {
            let [_, side, interface, class] = line.split(' ').collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            let [interface, class] = [interface, class].map(|name| format!("{package}.{name}"));
            Provider { is_in_app: side == "app", interface, class }
        };
        let providers = providers.into_iter().map(provider).collect();
        let classes = classes.into_iter().map(declare).collect();
        Self { title, package, layout, setting, providers, classes }
    }

    /// The old side holds the app too. The new side is the plugin alone.
    pub fn sources(&self, side: Side) -> Vec<Source> {
        let declared: Vec<_> = (self.classes.iter())
            .map(|(tag, text)| (*tag, choose(text, side)))
            .filter(|(_, text)| !text.is_empty())
            .map(|(tag, text)| {
                let package =
                    format!("{}.{}", self.package, if tag == "own" { "lib" } else { tag });
                (tag, format!("{package}.{}", class_name(&text)), package, text)
            })
            .collect();
        let imports: String = (declared.iter())
            .filter(|(.., text)| text.starts_with("public"))
            .map(|(_, class, ..)| format!("import {class};\n"))
            .collect();
        (declared.iter())
            .filter(|(tag, ..)| side == Side::Old || !["app", "own"].contains(tag))
            .map(|(tag, class, package, text)| Source {
                class: class.replace('.', "/"),
                text: format!("package {package};\n{imports}{text}\n"),
                stays_in_app: ["app", "own", "dep"].contains(tag),
            })
            .collect()
    }
}

fn choose(text: &str, side: Side) -> String {
    let Some((before, rest)) = text.split_once("<<") else {
        return text.to_owned();
    };
    let (old, rest) = rest.split_once("=>").unwrap();
    let (new, after) = rest.split_once(">>").unwrap();
    format!("{before}{}{}", if side == Side::Old { old } else { new }, choose(after, side))
}

fn class_name(declaration: &str) -> &str {
    let mut words = declaration.split_whitespace();
    words.find(|word| ["class", "interface", "enum"].contains(word));
    words.next().unwrap()
}
