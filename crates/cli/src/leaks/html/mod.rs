//! The report as one web page that needs no network.
//!
//! `sample` chooses the part of the graph that a page has room for, `data` writes that as JSON, and the scripts in
//! `assets/` draw it. Users' text is only ever in the JSON, and the scripts only ever make text nodes of it.

mod data;
mod sample;

use super::report::Report;

const BEFORE_DATA: &str = concat!(
    include_str!("assets/head.html"),
    "<style>\n",
    include_str!("assets/page.css"),
    "</style>\n",
    include_str!("assets/body.html"),
    r#"<script type="application/json" id="data">"#,
);

const AFTER_DATA: &str = concat!(
    "</script>\n<script>\n/* dagre and graphlib\n\n",
    include_str!("vendor/LICENSE"),
    "*/\n",
    include_str!("vendor/dagre.min.js"),
    "</script>\n<script>\n'use strict';\n",
    include_str!("assets/scene.js"),
    include_str!("assets/canvas.js"),
    include_str!("assets/panels.js"),
    include_str!("assets/main.js"),
    "</script>\n",
);

pub fn page(report: &Report) -> String {
    // Only `<` can end a script element, and JSON has it only in strings.
    let data = data::document(report).to_string().replace('<', r"\u003c");
    [BEFORE_DATA, &data, AFTER_DATA].concat()
}
