//! The files of `web/`, embedded in the binary.

use maud::{DOCTYPE, PreEscaped, html};
use symlife::Result;
use symlife::contest::{Engine, Game, GameSettings};

use super::Answer;
use super::recording::Replay;

macro_rules! embed {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!(concat!("../../web/", $path)))),*]
    };
}

/// What a saved game needs, each script after those that it imports.
const PLAYER: &[(&str, &str)] = embed![
    "style/base.css",
    "style/player.css",
    "src/dom.js",
    "src/frames.js",
    "src/board.js",
    "src/chart.js",
    "src/scoreboard.js",
    "src/player.js",
    "src/replay.js",
];

const ARENA: &[(&str, &str)] = embed![
    "index.html",
    "icon.svg",
    "fonts/LICENSE-OFL",
    "style/controls.css",
    "style/duel.css",
    "style/inspector.css",
    "style/layout.css",
    "style/runs.css",
    "style/woods.css",
    "src/api.js",
    "src/controls.js",
    "src/cursor.js",
    "src/duel.js",
    "src/editor.js",
    "src/genome.js",
    "src/inspector.js",
    "src/links.js",
    "src/main.js",
    "src/new-run.js",
    "src/odds.js",
    "src/picker.js",
    "src/run.js",
    "src/runs.js",
    "src/woods.js",
];

const FONT: &[u8] = include_bytes!("../../web/fonts/inter.woff2");

/// The file at this path, if there is one.
pub fn file(path: &str) -> Option<Answer> {
    let wanted = match path.trim_start_matches('/') {
        "" => "index.html",
        "fonts/inter.woff2" => return Some(Answer { media_type: "font/woff2", body: FONT.into() }),
        path => path,
    };
    let (_, text) = PLAYER.iter().chain(ARENA).find(|(path, _)| *path == wanted)?;
    let media_type = match wanted.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    Some(Answer { media_type, body: text.as_bytes().into() })
}

/// One HTML file that replays a game with no server and no network.
pub fn replay_page(engine: &mut Engine, settings: &GameSettings, game: &Game, names: [&str; 2]) -> Result<String> {
    let replay = Replay::of(engine, settings, game, names)?;
    // With no `<` in it, no name can end the element that holds it.
    let data = serde_json::to_string(&replay).expect("its keys are text").replace('<', "\\u003c");
    let joined = |extension: &str| -> String {
        let files = PLAYER.iter().filter(|(path, _)| path.ends_with(extension));
        // Joined, the modules share one scope and need no imports.
        let lines = files.flat_map(|(_, text)| text.lines()).filter(|line| !line.starts_with("import "));
        lines.flat_map(|line| [line, "\n"]).collect()
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (names[0]) " against " (names[1]) }
            link rel="icon" href="data:,";
            style { (PreEscaped(joined(".css"))) }
            body {
                noscript { "This replay needs JavaScript." }
                script type="application/json" id="replay" { (PreEscaped(data)) }
                script type="module" { (PreEscaped(joined(".js"))) }
            }
        }
        "\n"
    };
    Ok(page.into_string())
}
