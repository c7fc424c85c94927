//! The files of Playproof's web page, which `docs/page.md` describes. A release build holds them; a
//! debug build reads them from `web/`, so that a change shows on reloading.

use rust_embed::Embed;
use std::borrow::Cow;

#[derive(Embed)]
#[folder = "web/app"]
struct App;

#[derive(Embed)]
#[folder = "web/lib"]
struct Lib;

#[derive(Embed)]
#[folder = "web/styles"]
struct Styles;

#[cfg(feature = "games")]
#[derive(Embed)]
#[folder = "web/games"]
struct Games;

/// The file at a path such as `app/main.js`.
pub fn file(path: &str) -> Option<Cow<'static, [u8]>> {
    let file = match path.split_once('/').unwrap_or(("", path)) {
        _ if path.contains("..") => None,
        ("", "index.html") => return Some(include_bytes!("../web/index.html").into()),
        ("", "icon.svg") => return Some(include_bytes!("../web/icon.svg").into()),
        ("app", name) => App::get(name),
        ("lib", name) => Lib::get(name),
        ("styles", name) => Styles::get(name),
        #[cfg(feature = "games")]
        ("games", name) => Games::get(name),
        _ => None,
    };
    file.map(|file| file.data)
}
