//! The pieces that every section of the page is made of. `maud` escapes all that goes into them.
//!
//! An element of the class `hit` is one thing that a search shows or hides whole.

use maud::{Markup, Render, html};

use crate::spoiler::Value;

/// A value, and after it what it was, if that differs.
pub(super) fn was(now: &Value, before: Option<&Value>) -> Markup {
    html! {
        @match before.filter(|before| *before != now) {
            Some(before) => { b { (now) } " " s { (before) } }
            None => (now),
        }
    }
}

/// A closed box of hits, which a search also finds by its title.
pub(super) fn group(title: &str, hits: Markup) -> Markup {
    html! { details.group { summary { (title) } div { (hits) } } }
}

pub(super) fn row(name: &str, content: impl Render) -> Markup {
    html! { div.hit.row { span { (name) } div { (content) } } }
}

/// One line of a `dl`.
pub(super) fn fact(name: &str, content: impl Render) -> Markup {
    html! { dt { (name) } dd { (content) } }
}

/// A closed section of the page, with its number of hits. One with none is left out.
pub(super) fn section(id: &str, title: &str, body: &Markup) -> Markup {
    // Text cannot be miscounted, because its quotes are escaped.
    let hits = body.0.matches(r#"class="hit"#).count();
    html! {
        @if hits > 0 {
            details id=(id) { summary { h2 { (title) } span.count { (hits) } } div { (body) } }
            "\n"
        }
    }
}
