//! The classes that Spring makes beans of: by component scan, by import and by `@Bean` method.

use std::collections::{BTreeMap, VecDeque};

use pandora_linkage::classfile::{Annotation, ClassFile};
use pandora_sar::app::App;
use pandora_sar::lookup::{Loader, Lookup};
use pandora_sar::{Result, names};

use super::boot::{self, Conditions};
use super::configuration::{annotations, conditions, nested};
use super::entry::ReadClass;

const COMPONENT: &str = "org/springframework/stereotype/Component";
const SPRING_APPLICATION: &str = "org.springframework.boot.SpringApplication";

/// The keys of `spring.factories` whose classes Spring Boot makes at every start.
const STARTED: [&str; 5] = [
    "org.springframework.context.ApplicationListener",
    "org.springframework.context.ApplicationContextInitializer",
    "org.springframework.boot.env.EnvironmentPostProcessor",
    "org.springframework.boot.SpringApplicationRunListener",
    "org.springframework.boot.logging.LoggingSystemFactory",
];

/// Conditions that are decided here, or that hold unless the app says otherwise.
const DECIDED: [&str; 4] = [
    "ConditionalOnClass",
    "ConditionalOnMissingClass",
    "ConditionalOnMissingBean",
    "ConditionalOnWebApplication",
];

/// As from `@SpringBootApplication` down to `@Component`.
const DEEPEST_ANNOTATION: u8 = 4;

#[derive(Clone)]
pub struct Bean {
    pub class: String,
    /// The names of the methods that Spring calls by reflection.
    pub called: Vec<String>,
    /// How many conditions on the way to it are only taken to hold.
    pub doubt: u16,
    /// Whether Spring lists its members. It only constructs the classes of `spring.factories`.
    pub is_inspected: bool,
}

struct Search<'a, 'r, 'b> {
    lookup: &'a Lookup<'a>,
    read: ReadClass<'r, 'b>,
    conditions: Conditions<'r, 'b>,
    pending: VecDeque<(String, u16, Maker)>,
    found: BTreeMap<String, Bean>,
    /// The packages that were scanned, each with its doubt.
    scanned: Vec<(String, u16)>,
    /// By annotation, whether it makes a class a component.
    stereotypes: BTreeMap<String, bool>,
}

#[derive(Clone, Copy, PartialEq)]
enum Maker {
    Spring,
    BeanMethod,
}

/// `own` are the files of the app's own classes.
pub fn find(app: &App, own: &[&str], lookup: &Lookup, read: ReadClass) -> Result<Vec<Bean>> {
    if read(COMPONENT).is_none() {
        return Ok(Vec::new());
    }
    let conditions = Conditions::of(app, read)?;
    let automatic = boot::auto_configurations(own, lookup, &conditions)?;
    let (pending, found, scanned, stereotypes) = Default::default();
    let mut search = Search { lookup, read, conditions, pending, found, scanned, stereotypes };
    own.iter().for_each(|file| search.add_component(&names::class_name(file), 0));
    let is_boot = !search.pending.is_empty() && read(SPRING_APPLICATION).is_some();
    search.pending.extend(automatic.into_iter().map(|class| (class, 0, Maker::Spring)));
    while let Some((class, doubt, maker)) = search.pending.pop_front() {
        search.visit(&class, doubt, maker);
    }
    let mut beans = Vec::from_iter(search.found.into_values());
    for key in STARTED.iter().filter(|_| is_boot) {
        let called = vec!["<init>".to_owned()];
        let bean = |mut class: String| {
            // Spring takes a dot in the name of a nested class.
            if let Some(dot) = class.rfind('.').filter(|_| read(&class).is_none()) {
                class.replace_range(dot..=dot, "$");
            }
            Bean { class, called: called.clone(), doubt: 0, is_inspected: false }
        };
        beans.extend(boot::factories(lookup, key)?.into_iter().map(bean));
    }
    Ok(beans)
}

impl Search<'_, '_, '_> {
    fn add_component(&mut self, class: &str, doubt: u16) {
        let bytes = (self.read)(class).unwrap_or_default();
        let Ok(file) = ClassFile::parse(&bytes) else { return };
        let mut marks = annotations(&file, file.attributes).into_iter();
        let is_concrete = !file.access.is_interface() && !file.access.is_abstract();
        if is_concrete && marks.any(|it| self.is_stereotype(&it.class.to_str(), DEEPEST_ANNOTATION))
        {
            self.pending.push_back((class.to_owned(), doubt, Maker::Spring));
        }
    }

    fn is_stereotype(&mut self, annotation: &str, depth: u8) -> bool {
        if annotation == COMPONENT || annotation.starts_with("java/") || depth == 0 {
            return annotation == COMPONENT;
        }
        if let Some(&known) = self.stereotypes.get(annotation) {
            return known;
        }
        let bytes = (self.read)(annotation).unwrap_or_default();
        let is_one = ClassFile::parse(&bytes).is_ok_and(|file| {
            let mut marks = annotations(&file, file.attributes).into_iter();
            marks.any(|it| self.is_stereotype(&it.class.to_str(), depth - 1))
        });
        *self.stereotypes.entry(annotation.to_owned()).or_insert(is_one)
    }

    fn visit(&mut self, class: &str, doubt: u16, maker: Maker) -> Option<()> {
        let bytes = (self.read)(class).filter(|_| !class.starts_with("java."))?;
        let file = ClassFile::parse(&bytes).ok()?;
        let doubt = doubt + self.doubt_of(&annotations(&file, file.attributes))?;
        if self.found.get(class).is_some_and(|it| it.doubt <= doubt) || file.access.is_interface() {
            return None;
        }
        let mut called = Vec::from_iter((maker == Maker::Spring).then(|| "<init>".to_owned()));
        let mut owner = Some(class.to_owned());
        let mut lineage = Vec::new();
        while let Some(name) = owner.filter(|it| !it.starts_with("java.") && !lineage.contains(it))
        {
            owner = self.read_declarations(&name, doubt, maker, &mut called);
            lineage.push(name);
        }
        let bean = Bean { class: class.to_owned(), called, doubt, is_inspected: true };
        self.found.insert(class.to_owned(), bean).map(drop)
    }

    /// Of the bean's class, or of one above it. Returns the next above.
    fn read_declarations(
        &mut self,
        class: &str,
        doubt: u16,
        maker: Maker,
        called: &mut Vec<String>,
    ) -> Option<String> {
        let bytes = (self.read)(class)?;
        let file = ClassFile::parse(&bytes).ok()?;
        if maker == Maker::Spring {
            let package = file.name.package().dotted();
            self.follow(&annotations(&file, file.attributes), &package, doubt, DEEPEST_ANNOTATION);
            nested(&file).iter().for_each(|inner| self.add_component(inner, doubt));
        }
        for method in file.methods().filter(|it| it.name != "<init>") {
            let mut marks = annotations(&file, method.attributes);
            marks.retain(|it| !it.is_named("Deprecated") && !is_about_null(it));
            let Some(more) = self.doubt_of(&marks).filter(|_| !marks.is_empty()) else { continue };
            if marks.iter().any(|it| it.is_named("Bean")) {
                if maker != Maker::Spring {
                    continue;
                }
                let made = method.descriptor.java_types().pop().unwrap_or_default();
                self.pending.push_back((made, doubt + more, Maker::BeanMethod));
            }
            called.push(method.name.to_string());
        }
        file.superclass.map(|it| it.dotted())
    }

    /// The imports and scans that these annotations ask for, or those on them, as on an `@EnableX`.
    fn follow(&mut self, marks: &[Annotation], package: &str, doubt: u16, depth: u8) {
        for mark in marks.iter().filter(|it| depth > 0 && !it.class.0.starts_with(b"java/")) {
            if mark.is_named("Import") || mark.is_named("EnableConfigurationProperties") {
                let imported = mark.texts(&["value"]).into_iter();
                self.pending.extend(imported.map(|class| (class, doubt, Maker::Spring)));
            } else if mark.is_named("ComponentScan") || mark.is_named("SpringBootApplication") {
                let mut packages = mark.texts(&["value", "basePackages", "scanBasePackages"]);
                let classes = mark.texts(&["basePackageClasses", "scanBasePackageClasses"]);
                packages.extend(
                    classes.iter().filter_map(|it| Some(it.rsplit_once('.')?.0.to_owned())),
                );
                packages.extend(packages.is_empty().then(|| package.to_owned()));
                packages.into_iter().for_each(|it| self.scan(it, doubt));
            } else if let Some(bytes) = (self.read)(&mark.class.to_str())
                && let Ok(file) = ClassFile::parse(&bytes)
            {
                self.follow(&annotations(&file, file.attributes), package, doubt, depth - 1);
            }
        }
    }

    fn scan(&mut self, package: String, doubt: u16) {
        if package.is_empty() || self.scanned.iter().any(|it| it.0 == package && it.1 <= doubt) {
            return;
        }
        let (lookup, folder) = (self.lookup, package.replace('.', "/") + "/");
        self.scanned.push((package, doubt));
        let paths = lookup.loaders().map(|loader| lookup.class_path(loader));
        for (_, jar) in paths.flat_map(|path| &path.jars) {
            let is_inside = |it: &String| format!("{it}/").starts_with(&folder);
            if jar.packages.iter().any(is_inside) {
                let files = jar.classes(lookup.class_path(Loader::App).java);
                for file in files.filter(|it| it.starts_with(&folder)) {
                    self.add_component(&names::class_name(file), doubt);
                }
            }
        }
    }

    /// `None` if a condition is known to fail.
    fn doubt_of(&self, marks: &[Annotation]) -> Option<u16> {
        let is_open = |it: &Annotation| {
            let is_condition =
                it.simple_name().starts_with(b"Conditional") || it.is_named("Profile");
            is_condition
                && !it.is_on("matchIfMissing")
                && !DECIDED.iter().any(|name| it.is_named(name))
        };
        let mut on_web = marks.iter().filter(|it| it.is_named("ConditionalOnWebApplication"));
        let holds = self.conditions.hold(&conditions(marks))
            && on_web.all(|it| self.is_web_app(&it.texts(&["type"]).concat()));
        holds.then(|| marks.iter().any(is_open).into())
    }

    /// As Spring Boot decides it from the class path.
    fn is_web_app(&self, kind: &str) -> bool {
        let has = |class: &str| (self.read)(&format!("org.springframework.web.{class}")).is_some();
        let is_servlet = has("servlet.DispatcherServlet");
        let is_reactive = !is_servlet && has("reactive.DispatcherHandler");
        (is_servlet && kind != "REACTIVE") || (is_reactive && kind != "SERVLET")
    }
}

fn is_about_null(annotation: &Annotation) -> bool {
    annotation.simple_name().windows(4).any(|it| it.eq_ignore_ascii_case(b"null"))
}
