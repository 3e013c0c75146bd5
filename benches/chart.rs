//! Draws the larger workloads' start-up times as bars, one panel for each table.

use crate::measure::Table;

const PANEL_WIDTH: usize = 480;
const LABEL_WIDTH: f64 = 225.0;
const ROW_HEIGHT: usize = 22;
const TITLE_HEIGHT: usize = 32;

/// The length of flat's bar. Longer ones are cut at the panel's edge.
const UNIT: f64 = 120.0;
const LONGEST: f64 = 215.0;

pub fn draw(tables: &[Table]) -> String {
    let tables = Vec::from_iter(tables.iter().filter(|table| !table.title.starts_with("hello")));
    let most_rows = tables.iter().map(|table| table.rows.len()).max().unwrap_or(0);
    let panel_height = TITLE_HEIGHT + most_rows * ROW_HEIGHT;
    let (width, height) = (2 * PANEL_WIDTH, tables.len().div_ceil(2) * panel_height);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
         font-family='sans-serif' font-size='12'>\n<rect width='100%' height='100%' fill='white'/>\n"
    );
    for (index, Table { title, rows }) in tables.into_iter().enumerate() {
        let (x, y) = (index % 2 * PANEL_WIDTH, index / 2 * panel_height);
        svg += &format!("<g transform='translate({x} {y})'>\n");
        svg += &format!(
            "<text x='8' y='20' font-weight='bold'>{title}: time as a share of flat</text>\n"
        );
        for (row, (name, sample)) in rows.iter().enumerate() {
            let top = TITLE_HEIGHT + row * ROW_HEIGHT;
            let ratio = sample.zip(rows[0].1).map(|(own, flat)| own.seconds / flat.seconds);
            let length = (ratio.unwrap_or(0.0) * UNIT).min(LONGEST);
            let colour = if name.starts_with("Pandora") { "#1f6fb5" } else { "#b0b6bd" };
            let figure = ratio.map_or("fails".to_owned(), |ratio| format!("{ratio:.2}"));
            svg += &format!(
                "<text x='8' y='{line}'>{name}</text>\
                 <rect x='{LABEL_WIDTH}' y='{top}' width='{length:.1}' height='16' fill='{colour}'/>\
                 <text x='{:.1}' y='{line}'>{figure}</text>\n",
                LABEL_WIDTH + length + 4.0,
                line = top + 12
            );
        }
        svg += "</g>\n";
    }
    svg + "</svg>\n"
}
