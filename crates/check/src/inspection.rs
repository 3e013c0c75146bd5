//! Classes that are missing where no code calls them: in what Spring reads of a bean by reflection,
//! and in the app's config files.

use pandora_linkage::classfile::{ClassFile, Name};
use pandora_sar::lookup::Loader;
use pandora_sar::{Result, names};
use rayon::prelude::*;

use crate::clash::Clash;
use crate::deployment::Deployment;
use crate::roots::{self, Bean};

const INSPECTED: &str = "Spring inspects this bean by reflection";
const NAMED: &str = "a config file names the class";
/// No real hierarchy is deeper, and a damaged one may be a circle.
const DEEPEST: usize = 64;

pub fn clashes(deployment: &Deployment) -> Result<Vec<Clash>> {
    let beans = deployment.beans()?.par_iter().filter(|it| it.is_inspected);
    let mut clashes: Vec<Clash> = beans.flat_map_iter(|it| of_bean(deployment, it)).collect();
    for named in roots::named_classes(deployment.subject.app)? {
        if named.is_needed && !is_visible(deployment, Loader::App, &named.class.replace('.', "/")) {
            let clash = Clash::of_absent(deployment, &named.class, (&named.file, None), NAMED);
            // With no library of that package, the file may be meant for another deployment.
            let is_certain = !named.is_of_profile;
            clashes.extend((!clash.suppliers.is_empty()).then_some(Clash { is_certain, ..clash }));
        }
    }
    Ok(clashes)
}

fn is_visible(deployment: &Deployment, loader: Loader, class: &str) -> bool {
    deployment.above(class).is_some()
        || deployment.lookup.locate(loader, &names::class_file(class)).is_some()
}

fn of_bean(deployment: &Deployment, bean: &Bean) -> Vec<Clash> {
    let mut clashes: Vec<Clash> = Vec::new();
    let (mut loader, mut class) = (Loader::App, bean.class.clone());
    for _ in 0..DEEPEST {
        let site = deployment.lookup.locate(loader, &names::class_file(&class));
        let Some((site, bytes)) = site.zip(deployment.seen_by(loader, &class)) else { break };
        let Ok(file) = ClassFile::parse(&bytes) else { break };
        for (needed, is_always_read) in types_of(&file, bean, class == bean.class) {
            if !is_visible(deployment, site.loader, &needed.to_str()) {
                let clash =
                    Clash::of_absent(deployment, &needed.dotted(), (&class, Some(site)), INSPECTED);
                let doubt = bean.doubt + u16::from(!is_always_read);
                if clashes.iter().all(|it| it.id != clash.id) {
                    clashes.push(Clash { doubt, is_certain: doubt == 0, ..clash });
                }
            }
        }
        (loader, class) = (site.loader, file.superclass.unwrap_or_default().dotted());
    }
    clashes
}

/// To list a class's members, the JVM loads every type in their signatures. Those come first. It
/// loads a generic type or an annotation's value only if Spring asks for it.
fn types_of<'a>(file: &ClassFile<'a>, bean: &Bean, is_beans_own: bool) -> Vec<(Name<'a>, bool)> {
    let (mut always, mut on_demand) = (Vec::new(), file.generic_types(file.attributes));
    let mut annotated = vec![file.attributes];
    for member in file.members() {
        let is_called = bean.called.iter().any(|it| member.name == it.as_str());
        if member.name == "<init>" && !(is_beans_own && is_called) {
            continue;
        }
        always.extend(member.descriptor.mentioned_classes());
        always.extend(file.declared_exceptions(member.attributes));
        if is_called && member.is_method() {
            on_demand.extend(file.generic_types(member.attributes));
            annotated.push(member.attributes);
        }
    }
    let annotations =
        annotated.into_iter().flat_map(|it| file.annotations_with_values(it)).flatten();
    // Spring Boot reads these from the class file, so that they may name what is absent.
    let is_loaded =
        |name: &[u8]| !name.starts_with(b"Conditional") && !name.starts_with(b"AutoConfigur");
    for annotation in annotations.filter(|it| is_loaded(it.simple_name())) {
        on_demand.extend(annotation.classes());
    }
    always
        .into_iter()
        .map(|it| (it, true))
        .chain(on_demand.into_iter().map(|it| (it, false)))
        .collect()
}
