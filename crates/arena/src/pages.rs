//! The files of `web/`, embedded in the binary.

use maud::{DOCTYPE, PreEscaped, html};
use serde_json::json;
use symlife::Result;
use symlife::contest::Engine;
use symlife::verbs::{Fixture, Played};

use crate::Answer;
use crate::recording::Replay;

macro_rules! embed {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!(concat!("../web/", $path)))),*]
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
    "src/tally.js",
    "src/growth.js",
    "src/replay.js",
];

const ARENA: &[(&str, &str)] = embed![
    "index.html",
    "icon.svg",
    "fonts/LICENSE-OFL",
    "style/challenge.css",
    "style/controls.css",
    "style/duel.css",
    "style/hill.css",
    "style/inspector.css",
    "style/layout.css",
    "style/runs.css",
    "style/woods.css",
    "src/api.js",
    "src/challenge.js",
    "src/contender.js",
    "src/controls.js",
    "src/cursor.js",
    "src/duel.js",
    "src/duel-keys.js",
    "src/editor.js",
    "src/form.js",
    "src/genome.js",
    "src/hill.js",
    "src/inspector.js",
    "src/kings.js",
    "src/links.js",
    "src/main.js",
    "src/new-run.js",
    "src/odds.js",
    "src/picker.js",
    "src/curve.js",
    "src/gallery.js",
    "src/run.js",
    "src/runs.js",
    "src/share.js",
    "src/storage.js",
    "src/terms.js",
    "src/token.js",
    "src/woods.js",
    "src/woods-form.js",
    "src/woods-words.js",
    "src/workers.js",
];

const FONT: &[u8] = include_bytes!("../web/fonts/inter.woff2");

/// The file at this path, if there is one, for a server. `site` is the address of a public arena, for links.
pub fn file(path: &str, site: &str) -> Option<Answer> {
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
    let served = html! { meta name="served" content=(site); }.into_string();
    Some(Answer { media_type, body: text.replacen("<!-- served -->", &served, 1).into() })
}

/// Plays a fixture's contest, and saves its page if it has a file for one. This is the rest of `play` in every front.
pub fn play(fixture: Fixture, engine: &mut Engine) -> Result<Played> {
    let (page, played) = (fixture.page.clone(), fixture.play(engine)?);
    if let Some(page) = page {
        page.save(replay_page(engine, &played)?.as_bytes(), engine.monitor())?;
    }
    Ok(played)
}

/// One HTML file that replays a game with no server and no network, beside the pair's odds, curves and genomes.
pub(crate) fn replay_page(engine: &mut Engine, played: &Played) -> Result<String> {
    let Played { red, blue, odds, game, curves, settings, .. } = played;
    let names = [(red, "red"), (blue, "blue")]
        .map(|(named, side)| Some(named.title()).filter(|title| !title.is_empty()).unwrap_or(side.into()));
    let game = &game.as_ref().expect("a game was asked for").game;
    let mut replay = json!(Replay::of(engine, settings, game, [&names[0], &names[1]])?);
    (replay["odds"], replay["rles"]) =
        (json!(odds), json!([red, blue].map(|named| named.genome.to_rle(settings.rule))));
    replay["authors"] = json!([&red.credit.author, &blue.credit.author]);
    replay["means"] = json!(curves.as_ref().map(|curves| json!({ "curves": curves, "games": curves.games })));
    // With no `<` in it, no name can end the element that holds it.
    let data = replay.to_string().replace('<', "\\u003c");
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
