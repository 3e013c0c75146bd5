//! Changes as text in `pandora.toml`. The parser gives the positions, and all other text stays.

use std::ops::Range;

use toml_edit::{Array, Document, Item, Key, Table, Value};

use super::change::{BuildChange, newline_of};
use crate::coordinates::{ArtifactKey, Coordinates};
use crate::plugin_model::Inputs;

const DEPENDENCIES: [&str; 2] = ["app", "dependencies"];
const OVERRIDES: [&str; 2] = ["app", "override"];

pub fn lines(changes: &[BuildChange]) -> Vec<String> {
    let (mut lines, mut isolated) = (Vec::new(), Array::new());
    for change in changes {
        match change {
            BuildChange::Isolate(library) => isolated.push(library.to_string()),
            BuildChange::SetVersion(release) => lines.push(format!("\"{release}\",")),
            // The check prints these changes itself, each with the whole new value of its key.
            _ => {}
        }
    }
    if !isolated.is_empty() {
        lines.extend(["[app]".to_owned(), format!("isolate = {isolated}")]);
    }
    lines
}

/// `app` is what the file says of the app before the changes.
pub fn edited(bytes: &[u8], changes: &[BuildChange], app: &Inputs) -> Result<Vec<u8>, String> {
    let whole = str::from_utf8(bytes).map_err(|error| error.to_string())?;
    let body = whole.trim_start_matches('\u{feff}');
    let mut file = File { text: body.to_owned(), newline: newline_of(bytes) };
    for change in changes {
        match change {
            BuildChange::Isolate(library) => {
                file.push(&["app", "isolate"], &library.to_string())?
            }
            BuildChange::SetVersion(release) => {
                let is_declared = file.set_version(&DEPENDENCIES, release)?;
                if !file.set_version(&OVERRIDES, release)? && !is_declared {
                    file.push(&OVERRIDES, &release.to_string())?;
                }
            }
            BuildChange::Exclude(library) => file.exclude(library, None, app)?,
            BuildChange::Replace(library, release) => file.exclude(library, Some(release), app)?,
            BuildChange::PluginSetting { plugin, isolates, list, value } => {
                let table = ["plugins", plugin];
                // The app's `isolate` implies this table.
                if let Some(library) = isolates
                    && item_at(file.parse()?.as_item(), &table).is_none()
                {
                    file.set(
                        &[&table[..], &["isolate"]].concat(),
                        &Value::from(library.to_string()),
                    )?;
                }
                file.push(
                    &Vec::from_iter(table.into_iter().chain(list.names().1.split('.'))),
                    value,
                )?;
            }
            other => return Err(format!("{other:?} cannot be written there")),
        }
    }
    file.parse()?;
    Ok([&whole[..whole.len() - body.len()], &file.text].concat().into_bytes())
}

struct File {
    text: String,
    newline: &'static str,
}

impl File {
    fn parse(&self) -> Result<Document<String>, String> {
        Document::parse(self.text.clone()).map_err(|error| error.message().to_owned())
    }

    /// The items of a list that are this library, with their places, from the last to the first.
    fn items_of(
        &self,
        path: &[&str],
        library: &ArtifactKey,
    ) -> Result<Vec<(Coordinates, Range<usize>)>, String> {
        let document = self.parse()?;
        let list = item_at(document.as_item(), path).and_then(Item::as_array).into_iter().flatten();
        let items =
            list.filter_map(|it| Some((Coordinates::parse(it.as_str()?).ok()?, it.span()?)));
        let mut items = Vec::from_iter(items.filter(|(it, _)| library.matches(it)));
        items.reverse();
        Ok(items)
    }

    /// Between the quotes that the item has.
    fn set_item(&mut self, span: Range<usize>, release: &Coordinates) {
        self.text.replace_range(span.start + 1..span.end - 1, &release.to_string());
    }

    /// Returns whether the list has the library.
    fn set_version(&mut self, path: &[&str], release: &Coordinates) -> Result<bool, String> {
        let items = self.items_of(path, &release.key())?;
        for (old, span) in &items {
            self.set_item(span.clone(), &old.with_version(&release.version));
        }
        Ok(!items.is_empty())
    }

    fn exclude(
        &mut self,
        library: &ArtifactKey,
        mut successor: Option<&Coordinates>,
        app: &Inputs,
    ) -> Result<(), String> {
        let declared = self.items_of(&DEPENDENCIES, library)?;
        for (_, span) in &declared {
            match successor.take() {
                Some(release) => self.set_item(span.clone(), release),
                None => self.remove_item(span.clone()),
            }
        }
        if declared.is_empty() || !app.graph.roots_that_bring(library).is_empty() {
            self.push(&["app", "exclude"], &library.to_string())?;
        }
        successor.iter().try_for_each(|it| self.push(&DEPENDENCIES, &it.to_string()))
    }

    /// With its comma, and with its line if nothing else is on it.
    fn remove_item(&mut self, span: Range<usize>) {
        let rest = self.text[span.end..].trim_start_matches(' ');
        let rest = rest.strip_prefix(',').unwrap_or(rest).trim_start_matches(' ');
        let before = self.text[..span.start].trim_end_matches([' ', '\t']);
        let range = match rest.strip_prefix(self.newline).filter(|_| before.ends_with('\n')) {
            Some(rest) => before.len()..self.text.len() - rest.len(),
            None => span.start..self.text.len() - rest.len(),
        };
        self.text.replace_range(range, "");
    }

    /// Adds a value to the list at this path.
    fn push(&mut self, path: &[&str], value: &str) -> Result<(), String> {
        match item_at(self.parse()?.as_item(), path) {
            None => self.set(path, &Array::from_iter([value]).into()),
            // `requires`, with ranges.
            Some(ranges) if ranges.is_table_like() => {
                self.set(&[path, &[value]].concat(), &"*".into())
            }
            Some(list) => {
                let list = list.as_array().ok_or("a key is no list")?;
                self.extend_list(list, &Value::from(value).to_string())
                    .ok_or("a list has no position".to_owned())
            }
        }
    }

    /// In a list with one item a line, the new item gets a line too, after the last one's comment.
    fn extend_list(&mut self, list: &Array, value: &str) -> Option<()> {
        let closing = list.span()?.end - 1;
        let Some(last) = list.iter().last() else {
            self.text.insert_str(closing, value);
            return Some(());
        };
        let last = last.span()?;
        let Some(break_at) = self.text[last.end..closing].rfind('\n') else {
            self.text.insert_str(last.end, &format!(", {value}"));
            return Some(());
        };
        let line = self.text[..last.start].rsplit('\n').next()?;
        let indent = &line[..line.len() - line.trim_start().len()];
        let comma = if list.trailing_comma() { "," } else { "" };
        let new_line = format!("{indent}{value}{comma}{}", self.newline);
        self.text.insert_str(last.end + break_at + 1, &new_line);
        self.text.insert_str(last.end, if comma.is_empty() { "," } else { "" });
        Some(())
    }

    /// Adds a key that the file lacks, to the innermost table on its path that is written out.
    fn set(&mut self, path: &[&str], value: &Value) -> Result<(), String> {
        let document = self.parse()?;
        let dotted = |keys: &[&str]| {
            Vec::from_iter(keys.iter().map(|it| Key::new(*it).to_string())).join(".")
        };
        let pair = |depth: usize| format!("{} = {value}", dotted(&path[depth..]));
        let newline = self.newline;
        // The first two keys name a plugin's table, and the first alone the app's.
        let header_depth = (path.len() - 1).min(2);
        let mut is_dotted = false;
        for depth in (0..path.len()).rev() {
            match item_at(document.as_item(), &path[..depth]) {
                Some(Item::Value(Value::InlineTable(table))) if !table.is_dotted() => {
                    let last =
                        table.get_values().iter().filter_map(|(_, it)| Some(it.span()?.end)).max();
                    let start = table.span().ok_or("a table has no position")?.start + 1;
                    let separator = if last.is_some() { ", " } else { "" };
                    self.text
                        .insert_str(last.unwrap_or(start), &format!("{separator}{}", pair(depth)));
                    return Ok(());
                }
                Some(Item::Table(table)) if table.is_dotted() => is_dotted |= depth >= header_depth,
                Some(Item::Table(table))
                    if is_dotted || depth >= header_depth && !table.is_implicit() =>
                {
                    let at = self.end_of_line(end_of_body(table));
                    self.text.insert_str(at, &(pair(depth) + newline));
                    return Ok(());
                }
                _ => {}
            }
        }
        self.end_of_line(self.text.len());
        let header = dotted(&path[..header_depth]);
        self.text += &format!("{newline}[{header}]{newline}{}{newline}", pair(header_depth));
        Ok(())
    }

    /// Where the next line starts. A last line that has no end gets one.
    fn end_of_line(&mut self, position: usize) -> usize {
        let from = if position == self.text.len() {
            self.text.trim_end_matches('\n').len()
        } else {
            position
        };
        if !self.text[from..].contains('\n') {
            self.text += self.newline;
        }
        from + self.text[from..].find('\n').unwrap_or_default() + 1
    }
}

fn item_at<'a>(root: &'a Item, path: &[&str]) -> Option<&'a Item> {
    path.iter().try_fold(root, |item, key| item.as_table_like()?.get(key))
}

/// The end of a table's last value, or of its header.
fn end_of_body(table: &Table) -> usize {
    let values = table.get_values();
    let ends = values.iter().filter_map(|(_, value)| value.span()).map(|span| span.end);
    ends.max().or(table.span().map(|span| span.end)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edit::change::PluginList;

    #[track_caller]
    fn assert_inserts(change: &BuildChange, marked: &str) {
        let parts = Vec::from_iter(marked.split(['«', '»']));
        let before = String::from_iter(parts.iter().step_by(2).copied());
        let after =
            edited(before.as_bytes(), std::slice::from_ref(change), &Inputs::default()).unwrap();
        assert_eq!(String::from_utf8(after).unwrap(), parts.concat());
    }

    fn setting(list: PluginList, isolates: Option<&str>) -> BuildChange {
        let isolates = isolates.map(|it| ArtifactKey::parse(it).unwrap());
        BuildChange::PluginSetting {
            plugin: "p.q".to_owned(),
            isolates,
            list,
            value: "v".to_owned(),
        }
    }

    #[test]
    fn isolate_is_inserted_in_each_spelling_of_the_table() {
        let isolate = BuildChange::Isolate(ArtifactKey::parse("g:a").unwrap());
        for marked in [
            "\u{feff}[app]\r\nx = 1 # one\n«isolate = [\"g:a\"]\r\n»\n[plugins.p]\na.b = 1\nc = 2\na.d = 3\n",
            "[app]\nx = 1«\nisolate = [\"g:a\"]\n»",
            "[app]\nisolate = [«\"g:a\"»]\n",
            "[app]\nisolate = ['x:y'«, \"g:a\"» ]\n",
            "[app]\nisolate = [\n  'x:y', # why\n«  \"g:a\",\n»]\n",
            "[app]\nisolate = [\n\t'x:y'«,» # why\n«\t\"g:a\"\n»]\n",
            "app = { x = 1«, isolate = [\"g:a\"]» }\n",
            "app.x = 1\n«app.isolate = [\"g:a\"]\n»[sar]\n",
            "[app]\nx = [\n 1,\n]\n«isolate = [\"g:a\"]\n»[app.uses]\ny = '*'\n",
        ] {
            assert_inserts(&isolate, marked);
        }
    }

    #[test]
    fn a_dependency_is_changed_where_it_is_declared() {
        let release = |text| Coordinates::parse(text).unwrap();
        let before = "[app]\ndependencies = [\n  'g:a:1', # why\n  \"g:b:1\",\n]\n";
        for (change, after) in [
            (BuildChange::SetVersion(release("g:a:2")), before.replace("a:1", "a:2")),
            (
                BuildChange::SetVersion(release("g:c:2")),
                format!("{before}override = [\"g:c:2\"]\n"),
            ),
            (BuildChange::Exclude(release("g:b:1").key()), before.replace("  \"g:b:1\",\n", "")),
            (
                BuildChange::Exclude(release("g:c:1").key()),
                format!("{before}exclude = [\"g:c\"]\n"),
            ),
            (
                BuildChange::Replace(release("g:a:1").key(), release("g:c:2")),
                before.replace("a:1", "c:2"),
            ),
        ] {
            let edited = edited(before.as_bytes(), &[change], &Inputs::default()).unwrap();
            assert_eq!(String::from_utf8(edited).unwrap(), after);
        }
    }

    #[test]
    fn a_plugins_list_is_inserted_beside_its_other_keys() {
        for marked in [
            "[plugins.'p.q']\nexport.jars = []\nx = 1\n«export.packages = [\"v\"]\n»",
            "[plugins.'p.q']\nexport = { jars = []«, packages = [\"v\"]» }\n",
            "[plugins.'p.q'.export]\njars = []\n«packages = [\"v\"]\n»",
            "[plugins]\n'p.q'.x = 1\n«\"p.q\".export.packages = [\"v\"]\n»",
        ] {
            assert_inserts(&setting(PluginList::ExportPackages, None), marked);
        }
        let ranges = "[plugins.'p.q']\nrequires = { a = '*'«, v = \"*\"» }\n";
        assert_inserts(&setting(PluginList::Requires, None), ranges);
        let implied =
            "[app]\nx = 1\n«\n[plugins.\"p.q\"]\nisolate = \"g:a\"\nrequires = [\"v\"]\n»";
        assert_inserts(&setting(PluginList::Requires, Some("g:a")), implied);
    }
}
