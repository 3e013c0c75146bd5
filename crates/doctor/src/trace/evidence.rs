//! Finds the breaks that a trace's linkage errors stand for.

use std::collections::BTreeSet;

use pandora_check::witness::Symbol;
use pandora_check::{Clash, Nature};
use pandora_sar::Result;

use super::stack_trace::{LinkError, StackTrace};
use crate::blame::holds;
use crate::examiner::{Examination, Examiner};

/// The frames further down only lead to these.
const CALLERS_OF_EACH_ERROR: usize = 3;
/// A log may repeat a few errors many times.
const MOST_ERRORS: usize = 20;

pub enum Learned {
    /// The trace has no linkage error.
    Nothing,
    /// Its errors are among the examiner's facts. With true, one of them is new there.
    Shown(bool),
    /// The words of an error that the app's jars cannot throw.
    Unexplained(String),
}

/// `app` is the build that has printed the trace.
pub fn learn(examiner: &mut Examiner, trace: &StackTrace, app: &Examination) -> Result<Learned> {
    let (mut shown, mut seen) = (Vec::new(), BTreeSet::new());
    let distinct =
        trace.errors.iter().filter(|it| seen.insert((&it.kind, &it.message, it.callers.first())));
    for error in Vec::from_iter(distinct.take(MOST_ERRORS)) {
        // The cause of a NoClassDefFoundError says the same again.
        if !shown.iter().any(|it| fits(error, it)) {
            shown.extend(clashes_behind(examiner, error, trace, app)?);
        }
    }
    let before = examiner.facts.shown.len();
    examiner.facts.shown.extend(shown.iter().map(|it| it.id.clone()));
    Ok(match trace.errors.last() {
        None => Learned::Nothing,
        Some(error) if shown.is_empty() => {
            Learned::Unexplained(format!("{}: {}", error.kind, error.message))
        }
        Some(_) => Learned::Shown(examiner.facts.shown.len() > before),
    })
}

/// From the strongest sign of who has thrown it to the weakest.
fn clashes_behind(
    examiner: &mut Examiner,
    error: &LinkError,
    trace: &StackTrace,
    app: &Examination,
) -> Result<Vec<Clash>> {
    let is_in_trace =
        |it: &Clash| it.finding.caller.iter().any(|it| trace.classes.contains(&it.class));
    let is_of_a_jar_in_trace =
        |it: &Clash| it.user.iter().any(|jar| trace.classes.iter().any(|class| holds(jar, class)));
    let fitting = |app: &Examination| {
        Vec::from_iter(app.clashes.iter().filter(|it| fits(error, it)).cloned())
    };
    let among = |all: &[Clash], is_wanted: &dyn Fn(&Clash) -> bool| {
        Some(Vec::from_iter(all.iter().filter(|it| is_wanted(it)).cloned()))
            .filter(|it| !it.is_empty())
    };
    let predicted = fitting(app);
    if let Some(found) = among(&predicted, &is_in_trace) {
        return Ok(found);
    }
    let Some(symbol) = error.symbol() else {
        if !predicted.is_empty() {
            return Ok(predicted);
        }
        let named = trace.classes.iter().filter(|it| error.names(it));
        let classes = error.callers.iter().take(CALLERS_OF_EACH_ERROR).chain(named);
        examiner
            .facts
            .roots
            .extend(classes.filter(|it| app.jars().any(|jar| holds(jar, it))).cloned());
        return Ok(fitting(&examiner.examine(&app.changes)?));
    };
    let of_trace = examiner.witnesses(&app.built, &symbol, Some(&trace.classes))?;
    if !of_trace.is_empty() {
        return Ok(witnessed(examiner, symbol, of_trace));
    }
    let is_suspected = |it: &Clash| {
        app.suspicions.iter().any(|known| known.to_end.contains(&it.id) && examiner.counts(known))
    };
    if let Some(found) =
        among(&predicted, &is_suspected).or_else(|| among(&predicted, &is_of_a_jar_in_trace))
    {
        return Ok(found);
    }
    let all = examiner.witnesses(&app.built, &symbol, None)?;
    if let Some(found) = among(&all, &is_of_a_jar_in_trace) {
        return Ok(witnessed(examiner, symbol, found));
    }
    // The jar that needs it most often is the least likely to treat it as optional.
    let is_like = |one: &Clash, other: &Clash| {
        one.user.as_ref().map(|it| &it.label) == other.user.as_ref().map(|it| &it.label)
    };
    let nearest = predicted.iter().min_by_key(|it| it.doubt);
    if let Some(model) =
        nearest.or_else(|| all.chunk_by(is_like).max_by_key(|it| it.len())?.first())
    {
        let of_jar = |clashes| among(clashes, &|it| is_like(it, model));
        return Ok(of_jar(&predicted)
            .unwrap_or_else(|| witnessed(examiner, symbol, of_jar(&all).unwrap_or_default())));
    }
    // No class file names it, so a config or a string does.
    let Symbol::Class(class) = symbol else { return Ok(Vec::new()) };
    let is_by_name =
        !trace.errors.iter().any(|it| it.kind == "NoClassDefFoundError" && it.names(&class));
    let (symbol, callers) =
        (Symbol::ClassByName(class), if is_by_name { &error.callers[..] } else { &[] });
    let mut found = examiner.witnesses(&app.built, &symbol, Some(callers))?;
    found.truncate(1);
    Ok(witnessed(examiner, symbol, found))
}

/// From now on, each build of the app is asked whether these classes still miss the symbol.
fn witnessed(examiner: &mut Examiner, symbol: Symbol, clashes: Vec<Clash>) -> Vec<Clash> {
    let classes = clashes.iter().flat_map(|it| &it.finding.caller).map(|it| it.class.clone());
    examiner.facts.witnesses.push((symbol, classes.collect()));
    clashes
}

fn fits(error: &LinkError, clash: &Clash) -> bool {
    match (error.symbol(), &clash.nature) {
        (Some(Symbol::Class(class)), Nature::Absent(absent)) => class == *absent,
        // A plugin has the class, and imports its package from a version that lacks it.
        (Some(Symbol::Class(class)), Nature::Mismatch) => class == clash.target,
        (Some(Symbol::Member { class, name }), Nature::Mismatch) => member_of(&clash.target)
            .is_some_and(|(owner, member)| member == name && class.is_none_or(|it| it == owner)),
        (Some(_), _) => false,
        (None, Nature::TooNew(_)) => clash
            .suppliers
            .iter()
            .any(|jar| holds(jar, error.message.split(' ').next().unwrap_or_default())),
        (None, nature) => {
            let is_initializer = |class: &str, method: Option<&str>| {
                error.names(class) && method == Some("<clinit>()")
            };
            let mut path = clash.finding.path.iter();
            let is_same_kind = clash.finding.throws.is_some_and(|it| it.ends_with(&error.kind));
            match error.kind.as_str() {
                "NoClassDefFoundError" => {
                    path.any(|it| is_initializer(&it.class, it.method.as_deref()))
                }
                _ => *nature == Nature::Mismatch && names_target(error, clash, is_same_kind),
            }
        }
    }
}

/// `target` is a class, `type class.field` or `type class.method(types)`, and may go on after that.
fn member_of(target: &str) -> Option<(&str, &str)> {
    target.split('(').next()?.split(' ').nth(1)?.rsplit_once('.')
}

/// JVMs differ in the kind that they throw for one fault, and an older one may name nothing.
fn names_target(error: &LinkError, clash: &Clash, is_same_kind: bool) -> bool {
    let target = &clash.target;
    let is_thrown_here = |class: &str| error.callers.first().is_some_and(|it| it == class);
    let is_by_caller = clash.finding.caller.iter().any(|it| is_thrown_here(&it.class));
    match member_of(target) {
        None => error.names(target) || (is_same_kind && is_by_caller),
        Some((class, name)) => {
            let receiver = target.rsplit_once(" in ").map_or(class, |(_, receiver)| receiver);
            let is_placed = error.names(class) || error.names(receiver) || is_by_caller;
            is_placed && (error.names(name) || is_same_kind && error.message.is_empty())
                || is_same_kind && error.names(class) && !error.message.contains('(')
        }
    }
}
