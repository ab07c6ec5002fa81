//! `objarc leaks --html`, in headless Chromium.

use crate::sandbox::{Finish, Sandbox};
use serde_json::{Value, json};
use std::fs;

const HEADLESS: [&str; 7] = [
    "--headless",
    "--disable-gpu",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--user-data-dir=profile",
    "--dump-dom",
];

/// What a reader can do and see, for the scripts below.
const READER: &str = r#"
const all = selector => [...document.querySelectorAll(selector)];
const texts = selector => all(selector).map(one => one.firstChild.textContent);
const text = selector => document.querySelector(selector).textContent;
const named = (selector, name) => all(selector).find(one => one.textContent.includes(name));
const click = (selector, name, type = 'click') => named(selector, name).dispatchEvent(new MouseEvent(type, { bubbles: true }));
const follow = link => { link.click(); dispatchEvent(new Event('hashchange')); };
const search = query => { all('#search')[0].value = query; all('#search')[0].dispatchEvent(new Event('input')); };
"#;

const KNOT: &str = "#import <Foundation/Foundation.h>\n#include <objc/runtime.h>\n\
                    @interface Knot : NSObject\n@property(nonatomic) id other;\n@end\n@implementation Knot\n@end\n";

/// The page for a program, and what `script` returns when it runs there.
fn browse(source: &str, script: &str) -> (String, Value) {
    let sandbox = Sandbox::with(&[("a.m", source)]);
    let done = sandbox.objarc(&["leaks", "--html", "page.html", "a.m"]).finish();
    let page = fs::read_to_string(sandbox.path("page.html")).unwrap_or_else(|_| panic!("no page: {}", done.stderr));
    let result = format!("(() => {{ try {{ {READER}{script} }} catch (error) {{ return error.stack; }} }})()");
    let reader =
        format!("<script>document.body.textContent = JSON.stringify({result}).replace(/[<>&]/g, '?')</script>");
    let path = sandbox.write("read.html", &(page.clone() + &reader));
    let mut chromium = sandbox.command("chromium");
    chromium.args(HEADLESS).args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    let dom = chromium.env("HOME", sandbox.path("home")).arg(path).succeed().stdout;
    let body = dom.rsplit_once("<body>").unwrap().1.split("</body>").next().unwrap();
    (page, serde_json::from_str(body.trim()).unwrap_or_else(|_| panic!("the page has: {body}")))
}

#[test]
fn a_reader_sees_the_cycle_searches_and_follows_retainers() {
    let script = "
        const seen = { findings: texts('.finding .badge'), cycle: texts('.box.cycle .title').sort(), closer: texts('.edge.closer text') };
        seen.red = all('.edge.cycle').length;
        click('.box', 'Playlist');
        seen.clicked = [text('aside h2'), texts('aside .row .amount'), text('aside .here').includes('[Playlist new]')];
        seen.stack = texts('aside .frames li').slice(0, 2);
        search('tRaCk');
        seen.found = [texts('nav .name'), texts('nav .row .amount')];
        follow(named('nav .row', 'Track'));
        seen.path = texts('.box .title').sort();
        return seen;";
    let (_, seen) = browse(include_str!("../page/library.m"), script);
    let wanted = json!({
        "findings": ["cycle", "cycle", "leak"],
        "cycle": ["Player", "PlayerScreen", "block at a.m:39"],
        "closer": ["captures self"],
        "red": 3,
        "clicked": ["Playlist", ["_playlist", "_tracks"], true],
        "stack": ["loadPlaylist", "main"],
        "found": [["Track"], ["252"]],
    });
    wanted.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&seen[key], value, "{seen}"));
    assert!(seen["path"].as_array().unwrap().contains(&json!("Playlist")), "{seen}");
}

#[test]
fn class_names_and_source_stay_text() {
    let source = format!(
        r#"{KNOT}int main(void) {{
            Class odd = objc_allocateClassPair(Knot.class, "</script><u>名&amp;<!--", 0); // <u>source</u>
            objc_registerClassPair(odd);
            Knot *knot = [odd new];
            knot.other = knot;
        }}"#
    );
    let script = "
        const name = '<' + '/script><u>名&amp;<' + '!--';
        click('.box', '名');
        return [text('aside h2') === name, text('.box .title') === name, text('aside pre').includes('// <u>source</u>'), all('u').length];";
    assert_eq!(browse(&source, script).1, json!([true, true, true, 0]));
}

#[test]
fn a_large_heap_makes_a_small_page_that_says_what_it_left_out() {
    let source = format!(
        "{KNOT}id kept;\nint main(void) {{
            kept = [NSMutableArray new];
            for (int i = 0; i < 50000; i++) [kept addObject:[Knot new]];
            Knot *first = [Knot new], *last = first;
            for (int i = 1; i < 50000; i++) {{ last.other = [Knot new]; last = last.other; }}
            last.other = first;
        }}"
    );
    let script = "
        const ring = texts('.box.cycle .title');
        search('array');
        follow(named('nav .row', 'Array'));
        return [ring.length, ring.pop(), texts('.box .subtitle').includes('× 50,000'), text('#limits').includes('of the 100,001 objects')];";
    let (page, seen) = browse(&source, script);
    assert_eq!(seen, json!([9, "49,992 more", true, true]));
    assert!(page.len() < 2 << 20, "{} bytes", page.len());
}

#[test]
fn misuse_is_told_as_a_story_and_an_unchecked_program_is_not_clean() {
    let misuse = format!(
        "{KNOT}int main(void) {{ __unsafe_unretained Knot *gone; {{ Knot *knot = [Knot new]; gone = knot; }} [gone other]; }}"
    );
    assert_eq!(browse(&misuse, "return [texts('.finding .badge'), all('.box').length];").1, json!([["misuse"], 3]));
    let killed = format!("{KNOT}#include <signal.h>\nint main(void) {{ raise(SIGKILL); }}");
    assert_eq!(browse(&killed, "return text('#verdict');").1, "The check is incomplete");
}
