//! The loaders as a drawing: the app on the left, and a row for each plugin, so any number fits.

use std::collections::BTreeSet;

use pandora_sar::Result;
use pandora_sar::plugin::Plugin;

use super::text::{count, escape};

const WIDTH: usize = 900;
const APP_WIDTH: usize = 150;
const PLUGIN_X: usize = 540;
const PLUGIN_WIDTH: usize = 280;
const LINE: usize = 17;
const GAP: usize = 14;
const MOST_LINES: usize = 5;

pub struct Card<'a> {
    plugin: &'a Plugin,
    version: String,
    /// How a diff marks it, or empty.
    status: &'static str,
    exports: Vec<String>,
}

impl<'a> Card<'a> {
    pub fn of(plugin: &'a Plugin, version: String, status: &'static str) -> Result<Self> {
        let mut packages = BTreeSet::new();
        for jar in &plugin.jars {
            let held = jar.contents()?.packages.iter();
            packages.extend(held.filter(|it| plugin.exports.touches_package(jar, it)));
        }
        let is_under = |inner: &str, outer: &str| {
            inner.strip_prefix(outer).is_some_and(|it| it.starts_with('/'))
        };
        let tops = packages.iter().filter(|it| !packages.iter().any(|outer| is_under(it, outer)));
        let describe = |top: &&String| {
            let name = if top.is_empty() { "(unnamed)".to_owned() } else { top.replace('/', ".") };
            match packages.iter().filter(|it| is_under(it, top)).count() {
                0 => name,
                below => format!("{name}, and {}", count(below, "subpackage")),
            }
        };
        Ok(Self { plugin, version, status, exports: tops.map(describe).collect() })
    }

    fn imports(&self) -> Vec<String> {
        let imports = &self.plugin.imports;
        let fallback =
            (imports.fallback || imports.open).then(|| "anything that it lacks".to_owned());
        imports.packages.iter().chain(&imports.resources).cloned().chain(fallback).collect()
    }
}

pub fn section(app: &[String], cards: &[Card]) -> String {
    let mut shapes = String::new();
    let mut middles = Vec::new();
    let mut top = 1;
    for card in cards {
        let mut y = top;
        shapes += &arrow("export", (PLUGIN_X, APP_WIDTH + 3), &card.exports, &mut y);
        shapes += &arrow("import", (APP_WIDTH + 1, PLUGIN_X - 2), &card.imports(), &mut y);
        let height = (y - top).max(3 * LINE + 12);
        let plugin = card.plugin;
        let traits = [
            (plugin.private, "private"),
            (plugin.always, "always"),
            (!card.status.is_empty(), card.status),
        ];
        let traits =
            traits.into_iter().filter(|(is_set, _)| *is_set).map(|(_, word)| format!(", {word}"));
        let jars = count(plugin.jars.len(), "jar") + &String::from_iter(traits);
        let lines = [plugin.name.clone(), card.version.clone(), jars];
        shapes += &labelled_box(card.status, (PLUGIN_X, top), (PLUGIN_WIDTH, height), &lines);
        middles.push(top + height / 2);
        top += height + GAP;
    }
    for (index, card) in cards.iter().enumerate() {
        let required =
            (0..cards.len()).filter(|&it| card.plugin.requires.contains(&cards[it].plugin.name));
        for other in required {
            let (x, from, to) = (PLUGIN_X + PLUGIN_WIDTH, middles[index] - 6, middles[other] + 6);
            let bend = x + (30 + 12 * index.abs_diff(other)).min(95);
            shapes += &format!(
                "<path class=requires d='M{x} {from}C{bend} {from} {bend} {to} {} {to}'/>\n",
                x + 3
            );
        }
    }
    let bottom = top.max(5 * LINE);
    shapes += &labelled_box("app", (1, 1), (APP_WIDTH, bottom - GAP - 1), app);
    let shared = ["the JDK and the container's API, seen by all".to_owned()];
    shapes += &labelled_box("jdk", (1, bottom), (PLUGIN_X + PLUGIN_WIDTH - 1, LINE + 10), &shared);
    format!(
        "<h2>Loaders</h2>\n<div class=picture><svg viewBox='0 0 {WIDTH} {}' role=img aria-label='Loaders and exports'>\n\
         <marker id=tip viewBox='0 0 8 8' refX=7 refY=4 markerWidth=6 markerHeight=6 orient=auto><path d='M0 0L8 4L0 8z'/></marker>\n\
         {shapes}</svg></div>\n<p class=legend>Solid arrows are exports. Dashed ones are imports, \
         besides org.slf4j. A curve leads to a required plugin.</p>\n",
        bottom + LINE + 12
    )
}

/// Draws the names above the arrow, and moves `y` below it.
fn arrow(class: &str, (from, to): (usize, usize), names: &[String], y: &mut usize) -> String {
    if names.is_empty() {
        return String::new();
    }
    let mut lines = names.to_vec();
    if lines.len() > MOST_LINES {
        lines.truncate(MOST_LINES - 1);
        lines.push(format!("and {} more", names.len() - lines.len()));
    }
    let mut svg = format!("<g class={class}><title>{}</title>", escape(&names.join("\n")));
    for line in lines {
        *y += LINE;
        svg += &text(APP_WIDTH + 18, *y, &line, 48);
    }
    *y += 14;
    svg + &format!("<path d='M{from} {}H{to}'/></g>\n", *y - 7)
}

fn labelled_box(
    class: &str,
    (x, y): (usize, usize),
    (width, height): (usize, usize),
    lines: &[String],
) -> String {
    let title = escape(&lines.join("\n"));
    let lines = lines
        .iter()
        .zip(1..)
        .map(|(line, row)| text(x + 10, y + row * LINE + 1, line, width / 8 - 1));
    format!(
        "<g class='box {class}'><title>{title}</title><rect x={x} y={y} width={width} height={height} rx='5'/>{}</g>\n",
        String::from_iter(lines)
    )
}

/// What is cut off shows in the tooltip.
fn text(x: usize, y: usize, content: &str, room: usize) -> String {
    let mut shown: String = content.chars().take(room).collect();
    if shown.len() < content.len() {
        shown.push('\u{2026}');
    }
    format!("<text x={x} y={y}>{}</text>", escape(&shown))
}
