//! The doctor's conflicts, drawn on the branches of the dependency graph that lead to them.

use pandora_doctor::{Conflict, Diagnosis, Library, text};

use super::text::{code, count, escape, term};

const WIDTH: usize = 900;
const ROW: usize = 32;
const BOX_HEIGHT: usize = 24;
const INDENT: usize = 26;
const LETTER: f64 = 7.3;
/// Right of the widest box, where the curves of conflicts bend.
const MARGIN: usize = 790;

/// A dependency, below the one that asks for it.
struct Node {
    coordinates: String,
    parent: Option<usize>,
    depth: usize,
    /// What it is in a conflict: the class of its box, and the words in it.
    role: Option<(&'static str, &'static str)>,
}

/// In the order of a tree that is read from the top.
struct Tree(Vec<Node>);

impl Tree {
    fn of(conflicts: &[Conflict]) -> Self {
        let app = Node { coordinates: "the app".to_owned(), parent: None, depth: 0, role: None };
        let mut tree = Self(vec![app]);
        for conflict in conflicts {
            let roles = [
                (Some(&conflict.user), ("error", "breaks")),
                (conflict.asked.as_ref(), ("lost", "lost")),
                (conflict.won.as_ref(), ("warning", "won")),
            ];
            for (library, role) in roles {
                if let Some(at) = library.map(|it| tree.place(it)) {
                    tree.0[at].role.get_or_insert(role);
                }
            }
        }
        tree
    }

    /// The library's row, which is added if it has none.
    fn place(&mut self, library: &Library) -> usize {
        let version = library.version.iter().map(|version| format!(":{version}"));
        let alone = [library.name.clone() + &String::from_iter(version)];
        let steps = if library.through.is_empty() { &alone[..] } else { &library.through };
        steps.iter().fold(0, |parent, step| self.child(parent, step))
    }

    fn child(&mut self, parent: usize, coordinates: &str) -> usize {
        let is_it = |node: &Node| node.parent == Some(parent) && node.coordinates == coordinates;
        if let Some(at) = self.0.iter().position(is_it) {
            return at;
        }
        let depth = self.0[parent].depth + 1;
        let below = self.0[parent + 1..].iter().take_while(|it| it.depth >= depth).count();
        let at = parent + 1 + below;
        let moved = self.0.iter_mut().flat_map(|it| &mut it.parent).filter(|it| **it >= at);
        moved.for_each(|it| *it += 1);
        let (coordinates, parent) = (coordinates.to_owned(), Some(parent));
        self.0.insert(at, Node { coordinates, parent, depth, role: None });
        at
    }
}

impl Node {
    fn label(&self) -> String {
        let without_group = self.coordinates.split_once(':').filter(|(_, it)| it.contains(':'));
        let name = without_group.map_or(&*self.coordinates, |(_, rest)| rest).replace(':', " ");
        self.role.map_or(name.clone(), |(_, words)| format!("{name} \u{2014} {words}"))
    }

    fn left(&self) -> usize {
        1 + self.depth * INDENT
    }

    fn right(&self) -> usize {
        self.left() + 20 + (self.label().chars().count() as f64 * LETTER) as usize
    }
}

fn middle(row: usize) -> usize {
    1 + row * ROW + BOX_HEIGHT / 2
}

fn graph(conflicts: &[Conflict]) -> String {
    let mut tree = Tree::of(conflicts);
    let mut shapes = String::new();
    for (row, node) in tree.0.iter().enumerate() {
        let (x, y) = (node.left(), middle(row));
        if let Some(parent) = node.parent {
            let (from_x, from_y) = (x - INDENT / 2, middle(parent) + BOX_HEIGHT / 2);
            shapes += &format!("<path class=branch d='M{from_x} {from_y}V{y}H{x}'/>");
        }
        let class = node.role.map_or(if row == 0 { "app" } else { "" }, |(class, _)| class);
        shapes += &format!(
            "<g class='{class}'><title>{}</title><rect x={x} y={} width={} height={BOX_HEIGHT} rx='5'/>\
             <text x={} y={}>{}</text></g>\n",
            escape(&node.coordinates),
            y - BOX_HEIGHT / 2,
            node.right() - x,
            x + 10,
            y + 4,
            escape(&node.label())
        );
    }
    for (index, conflict) in conflicts.iter().enumerate() {
        let Some(won) = &conflict.won else { continue };
        let from = tree.place(conflict.asked.as_ref().unwrap_or(&conflict.user));
        let to = tree.place(won);
        let between = tree.0[from.min(to)..=from.max(to)].iter().map(Node::right).max();
        let bend = between.unwrap_or(MARGIN).min(MARGIN) + 30 + 22 * (index % 4);
        let (from_y, to_y) = (middle(from), middle(to));
        shapes += &format!(
            "<g class=clash><path d='M{} {from_y}H{bend}V{to_y}H{}'/><text x={} y={}>{}</text></g>\n",
            tree.0[from].right(),
            tree.0[to].right() + 3,
            bend + 5,
            from_y.midpoint(to_y) + 4,
            index + 1
        );
    }
    format!(
        "<div class=picture><svg viewBox='0 0 {WIDTH} {}' role=img aria-label='Conflicts on the dependency graph'>\n\
         <marker id=clash-tip viewBox='0 0 8 8' refX=7 refY=4 markerWidth=6 markerHeight=6 orient=auto><path d='M0 0L8 4L0 8z'/></marker>\n\
         {shapes}</svg></div>\n<p class=legend>Only the dependencies that lead to a conflict are drawn. \
         Each numbered arrow leads from what was asked for to what the app has.</p>\n",
        tree.0.len() * ROW
    )
}

/// `tag` is the class and the text of its mark.
fn details((class, tag): (&str, &str), conflict: &Conflict) -> String {
    let mut terms = term("error", &code([&conflict.error]));
    terms.extend(conflict.chosen_by.iter().map(|it| term("chosen by", &escape(it))));
    for cure in &conflict.cures {
        let warnings = cure.warnings.iter().map(|it| format!("<p>But {}</p>", escape(it)));
        terms += &term(
            "fix",
            &(escape(&cure.advice) + &code(&cure.lines) + &String::from_iter(warnings)),
        );
    }
    let is_open = class == "error";
    if is_open && conflict.cures.is_empty() {
        terms += &term("fix", &escape(&text::no_cure(conflict)));
    }
    terms.extend(conflict.obstacles.iter().map(|it| term("tried", &escape(it))));
    if !conflict.path.is_empty() {
        let title =
            format!("{}, from {}", count(conflict.path.len(), "call"), escape(&conflict.entry));
        terms += &term(
            "calls",
            &format!("<details><summary>{title}</summary>{}</details>", code(&conflict.path)),
        );
    }
    format!(
        "<details class=finding{}><summary><span class='tag {class}'>{tag}</span> {}</summary><dl>{terms}</dl></details>\n",
        if is_open { " open" } else { "" },
        escape(&conflict.summary)
    )
}

fn edit(diagnosis: &Diagnosis) -> String {
    let line = |line: &str| match line.chars().next() {
        Some('+') if !line.starts_with("+++") => format!("<ins>{}</ins>\n", escape(line)),
        Some('-') if !line.starts_with("---") => format!("<del>{}</del>\n", escape(line)),
        _ => escape(line) + "\n",
    };
    let lines = String::from_iter(diagnosis.diff.lines().map(line));
    format!("<h2>{}</h2>\n<pre class=finding>{lines}</pre>\n", text::edit_title(diagnosis))
}

pub fn section(diagnosis: &Diagnosis) -> String {
    let mut html = String::from_iter((!diagnosis.diff.is_empty()).then(|| edit(diagnosis)));
    html += "<h2>Conflicts</h2>\n";
    match diagnosis.conflicts.is_empty() {
        true => html += "<p>None.</p>\n",
        false => html += &graph(&diagnosis.conflicts),
    }
    let numbered = diagnosis.conflicts.iter().zip(1..);
    html.extend(
        numbered.map(|(it, number): (_, usize)| details(("error", &number.to_string()), it)),
    );
    html.extend(diagnosis.latent.iter().map(|it| details(("warning", "latent"), it)));
    if !diagnosis.notes.is_empty() {
        let notes = diagnosis.notes.iter().map(|note| format!("<li>{}", escape(note)));
        let notes = String::from_iter(notes);
        html += &format!("<details><summary>Only suspect</summary><ul>{notes}</ul></details>\n");
    }
    html
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_share_their_start_and_each_branch_stays_whole() {
        let mut tree = Tree::of(&[]);
        for path in ["a b", "c d", "a e", "a b f"] {
            let through = path.split(' ').map(str::to_owned).collect();
            tree.place(&Library { name: String::new(), version: None, through });
        }
        let parent = |node: &Node| tree.0[node.parent.unwrap()].coordinates.clone();
        let rows = tree.0[1..].iter().map(|it| format!("{}>{}", parent(it), it.coordinates));
        assert_eq!(Vec::from_iter(rows), ["the app>a", "a>b", "b>f", "a>e", "the app>c", "c>d"]);
    }
}
