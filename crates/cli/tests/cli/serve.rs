//! `symlife serve`, over HTTP. The pages themselves are tested in a browser, by the arena's `web/tests`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::Scratch;

const TINY: &str = "--layer 1 --set pop_size=6 --rng-seed 3 --threads 1";
const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";

struct Server {
    process: Child,
    host: String,
    token: String,
}

impl Server {
    /// Serves the scratch folder's `served`.
    fn start(scratch: &Scratch) -> Server {
        std::fs::create_dir_all(scratch.path("served")).unwrap();
        let mut command = scratch.command("serve served --port 0 --threads 1");
        // Standard input stays open, so reading it would hang a test.
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let (host, token) = url.strip_prefix("http://").unwrap().trim_end().split_once("/?token=").unwrap();
        Server { process, host: host.into(), token: token.into() }
    }

    fn request(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        let length = body.len();
        let request =
            format!("{line} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {length}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = Vec::new();
        stream.read_to_end(&mut response).unwrap();
        let response = String::from_utf8_lossy(&response);
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn post(&self, route: &str, body: &Value) -> (u16, String) {
        let Server { host, token, .. } = self;
        let mut headers = format!("Host: {host}\r\nOrigin: http://{host}\r\nContent-Type: application/json\r\n");
        if !token.is_empty() {
            headers += &format!("Authorization: token {token}\r\n");
        }
        self.request(&format!("POST /api/{route}"), &headers, &body.to_string())
    }

    fn ask(&self, route: &str, body: Value) -> Value {
        let (status, answer) = self.post(route, &body);
        assert_eq!(status, 200, "{route}: {answer}");
        serde_json::from_str(&answer).unwrap()
    }

    fn refusal(&self, route: &str, body: Value) -> String {
        let (status, answer) = self.post(route, &body);
        assert_eq!(status, 400, "{route} {body}: {answer}");
        answer
    }

    fn genome(&self, name: &str) -> Value {
        self.ask("genome", json!({ "name": name }))
    }

    fn duel(&self, changes: Value) -> Value {
        let mut duel = json!({
            "red": self.genome("glider"), "blue": self.genome("r-pentomino"),
            "rule": "B3/S23", "scoring": "growth", "torus": "", "steps": "", "seed": "5", "trial": "0",
        });
        duel.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        duel
    }

    /// The first run, once it is as wanted.
    fn await_run(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        for _ in 0..2400 {
            let run = self.ask("runs", json!({}))["runs"][0].take();
            if wanted(&run) {
                return run;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        panic!("the run never got there");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn new_run(name: &str, generations: u32, parameters: &str) -> Value {
    json!({ "run": name, "layer": "1", "generations": generations.to_string(), "from": [], "against": [], "parameters": parameters })
}

#[test]
fn only_its_own_pages_are_answered() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch);
    let own = format!("Host: {}\r\n", server.host);
    assert!(server.request("GET /", &own, "").1.contains("<title>symlife</title>"));
    assert_eq!(server.request("GET /", "Host: localhost:9000\r\n", "").0, 200);
    assert_eq!(server.request("GET /../Cargo.toml", &own, "").0, 404);
    for host in ["Host: example.com\r\n", "Host: localhost.example.com:80\r\n", ""] {
        assert_eq!(server.request("GET /", host, "").0, 403, "{host}");
    }
    for (headers, status) in [
        ("Content-Type: application/json\r\n", 200),
        ("Content-Type: text/plain\r\n", 403),
        ("Content-Type: application/json\r\nOrigin: http://example.com\r\n", 403),
        ("Content-Type: application/json\r\nOrigin: http://127.0.0.1:1\r\n", 403),
        ("Content-Type: application/json\r\nOrigin: null\r\n", 403),
    ] {
        assert_eq!(server.request("POST /api/library", &format!("{own}{headers}"), "{}").0, status, "{headers}");
    }
}

#[test]
fn the_folder_needs_the_printed_token_and_a_duel_does_not() {
    let scratch = Scratch::new();
    scratch.write("served/ship.rle", GLIDER);
    scratch.ok(&format!("evolve --out served/run --generations 1 {TINY}"));
    let (mut server, another) = (Server::start(&scratch), Server::start(&scratch));
    let (best, odds) = (server.genome("run:best"), server.ask("odds", server.duel(json!({}))));
    assert_eq!(server.ask("library", json!({})).as_array().unwrap().len(), 4);
    assert_ne!(server.ask("explain/lineage", best.clone())["milestones"], json!([]));
    for token in [String::new(), server.token[..31].into(), another.token.clone()] {
        server.token = token;
        for route in ["", "/curves", "/measures", "/elite", "/cast", "/start", "/resume", "/stop"] {
            let (status, answer) = server.post(&format!("runs{route}"), &new_run("new", 0, ""));
            assert!(status == 403 && answer.contains("need its token"), "{route}: {answer}");
        }
        for name in ["ship.rle", "run:best"] {
            let refusal = server.refusal("genome", json!({ "name": name }));
            assert!(refusal.contains("need its token") && !refusal.contains("served"), "{refusal}");
        }
        assert_eq!(server.ask("library", json!({})).as_array().unwrap().len(), 2);
        assert_eq!(server.ask("explain/lineage", best.clone())["milestones"], json!([]));
        assert_eq!(server.genome("4x3:$b2o!")["rows"], json!(["....", ".OO.", "...."]));
        assert_eq!(server.ask("odds", server.duel(json!({}))), odds);
    }
    assert!(!scratch.path("served/new").exists());
}

#[test]
fn a_missing_folder_and_a_taken_port_are_reported() {
    let scratch = Scratch::new();
    assert!(scratch.stderr(2, "serve nowhere --port 0").contains("cannot serve nowhere"));
    let server = Server::start(&scratch);
    let port = server.host.rsplit(':').next().unwrap();
    assert!(scratch.stderr(1, &format!("serve --port {port}")).contains("--port 0"));
}

#[test]
fn a_duel_and_its_files_are_those_of_play() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch);
    let duel = server.duel(json!({ "rule": "B37/S23", "scoring": "total", "torus": "20x12", "steps": "40" }));
    let flags = "glider r-pentomino --rule B37/S23 --scoring total --torus 20x12 --steps 40 --rng-seed 5";
    let played = scratch.json(&format!("play {flags} --curves --rle game.rle --html game.html"));
    let exact = scratch.json(&format!("play {flags} --exact"));
    let mut exact_duel = duel.clone();
    exact_duel["exact"] = true.into();
    let (odds, exact_odds) = (server.ask("odds", duel.clone()), server.ask("odds", exact_duel));
    for key in ["trials", "red_wins", "ties", "blue_wins"] {
        assert_eq!((&odds[key], &exact_odds[key]), (&played[key], &exact[key]), "{key}");
    }
    assert_eq!(server.post("save/html", &duel).1, scratch.read("game.html"));
    assert!(server.post("save/gif", &duel).1.starts_with("GIF89a"));

    scratch.write("saved.rle", server.post("save/rle", &duel).1);
    let end = scratch.json("step saved.rle --steps 40");
    assert_eq!(end, scratch.json("step game.rle --steps 40"));
    let replay = server.ask("duel", duel);
    assert_eq!(replay["scores"], json!([end["red"], end["blue"]]));
    assert_eq!(replay["frames"].as_array().unwrap().len(), 41);
}

#[test]
fn a_duel_has_the_rule_and_the_scoring_of_its_genomes() {
    let scratch = Scratch::new();
    scratch.write("served/life.rle", "x = 3, y = 1, rule = B3/S23\n3o!");
    scratch.ok(&format!("evolve --out served/run --generations 0 --rule B37/S23 --scoring total {TINY}"));
    let server = Server::start(&scratch);
    let mut duel = server.duel(json!({ "red": server.genome("run:best"), "rule": "", "scoring": "" }));
    let odds = server.ask("odds", duel.clone());
    assert_eq!([&odds["rule"], &odds["scoring"]], ["B37/S23", "total"]);
    duel["blue"] = server.genome("life.rle");
    assert!(server.refusal("odds", duel.clone()).contains("is for rule B37/S23, and life.rle for B3/S23"));
    duel["rule"] = "B3/S23".into();
    assert_eq!(server.ask("odds", duel)["rule"], "B3/S23");
}

#[test]
fn what_is_too_large_or_malformed_is_refused_with_its_cause() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch);
    let wide = json!({ "name": "wide", "rows": ["O".repeat(257)] });
    for (changes, cause) in [
        (json!({ "torus": "30000x30000" }), "too large to replay"),
        (json!({ "steps": "999999999" }), "[steps] it must be a whole number from 0 to 50000"),
        (json!({ "torus": "1000x1000" }), "too large for the arena"),
        (json!({ "torus": "5x5" }), "too small"),
        (json!({ "red": wide }), "sides up to 256"),
        (json!({ "red": { "rows": [] } }), "out of range"),
        (json!({ "seed": "-1" }), "[seed] it must be a whole number"),
        (json!({ "rule": "B36/S23" }), "must be odd"),
        (json!({ "blue": 7 }), "bad request"),
    ] {
        let refusal = server.refusal("duel", server.duel(changes));
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(server.ask("odds", server.duel(json!({ "torus": "200x100", "exact": true })))["exact"], false);
    assert!(server.refusal("genome", json!({ "name": "4000x4000:!" })).contains("sides up to 256"));
    assert!(server.refusal("genome", json!({ "text": "hello" })).contains("the pasted text"));
    let (status, refusal) = server.post("genome", &json!({ "text": " ".repeat(2_000_000) }));
    assert!(status == 413 && refusal.contains("at most 2000000 bytes"), "{refusal}");
}

#[test]
fn genomes_have_the_names_that_they_have_in_commands() {
    let scratch = Scratch::new();
    scratch.write("served/more/ship.rle", GLIDER);
    scratch.ok(&format!("evolve --out served/study/1 --generations 2 {TINY}"));
    let server = Server::start(&scratch);
    for name in ["more/ship.rle", "study/1:best", "study/1:best@0", "study/1:7"] {
        assert_eq!(server.genome(name)["rows"], scratch.json(&format!("show served/{name}"))["rows"], "{name}");
    }
    assert_eq!(server.genome("xq4_153")["rows"], scratch.json("show xq4_153")["rows"]);
    assert_eq!(server.genome("4x3:$b2o!")["rows"], json!(["....", ".OO.", "...."]));
    let library = server.ask("library", json!({}));
    assert_eq!(library[2]["genomes"][0]["origin"]["run"], "study/1");
    assert_eq!(library[3]["genomes"][0]["name"], "more/ship.rle");
}

#[test]
fn runs_are_listed_at_any_depth_and_a_listing_that_is_cut_short_says_so() {
    let scratch = Scratch::new();
    scratch.ok(&format!("evolve --out served/a/b/c/d/e/f --generations 0 {TINY}"));
    let server = Server::start(&scratch);
    let listing = server.ask("runs", json!({}));
    assert!(listing["runs"][0]["name"] == "a/b/c/d/e/f" && listing["is_cut_short"] == false, "{listing}");
    (0..10_000).for_each(|number| scratch.write(&format!("served/a/{number}"), ""));
    assert_eq!(server.ask("runs", json!({}))["is_cut_short"], true);
}

#[test]
fn no_name_leads_outside_the_folder() {
    let scratch = Scratch::new();
    scratch.write("outside.rle", GLIDER);
    scratch.ok(&format!("evolve --out other --generations 0 {TINY}"));
    let server = Server::start(&scratch);
    let (file, run) = (scratch.path("outside.rle"), scratch.path("other"));
    #[cfg(unix)]
    for (target, link) in
        [(&file, "link.rle"), (&run, "link"), (&scratch.path(""), "up"), (&scratch.path("new"), "dangling")]
    {
        std::os::unix::fs::symlink(target, scratch.path("served").join(link)).unwrap();
    }
    for name in ["-", "outside.rle", "../outside.rle", file.to_str().unwrap(), "link.rle", "up/outside.rle"] {
        server.refusal("genome", json!({ "name": name }));
    }
    for run in ["other", "../other", run.to_str().unwrap(), "link", "up/other"] {
        server.refusal("genome", json!({ "name": format!("{run}:best") }));
        for route in ["runs/curves", "runs/measures", "runs/cast", "runs/elite", "runs/resume"] {
            assert!(server.refusal(route, json!({ "run": run })).contains("no run called"));
        }
    }
    let absolute = scratch.path("new");
    for name in
        ["../new", absolute.to_str().unwrap(), "up/new", "", ".."].iter().chain(cfg!(unix).then_some(&"dangling"))
    {
        server.refusal("runs/start", new_run(name, 0, ""));
    }
    server.refusal("runs/start", new_run("new", 0, "from = ../outside.rle"));
    assert!(!absolute.exists());
    assert_eq!(server.ask("runs", json!({}))["runs"], json!([]));
    assert_eq!(server.ask("library", json!({})).as_array().unwrap().len(), 2);
}

#[cfg(unix)]
#[test]
fn a_run_that_links_outside_is_listed_but_not_opened() {
    let scratch = Scratch::new();
    scratch.ok(&format!("evolve --out served/run --generations 0 {TINY}"));
    scratch.write("elsewhere/file", "");
    std::os::unix::fs::symlink(scratch.path("elsewhere"), scratch.path("served/run/analysis")).unwrap();
    let server = Server::start(&scratch);
    assert!(server.refusal("runs/measures", json!({ "run": "run" })).contains("not a plain file inside"));
    assert!(server.ask("runs", json!({}))["runs"][0]["problem"].is_string());
    assert_eq!(scratch.path("elsewhere").read_dir().unwrap().count(), 1);
}

#[test]
fn an_evolution_equals_the_commands_also_when_extended() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch);
    let mut request = new_run("counter", 1, "pop_size = 6  # few\n\nnum_trials=4\nrng_seed = 3");
    request["from"] = json!([server.genome("r-pentomino")]);
    request["against"] = json!([server.genome("glider")]);
    server.ask("runs/start", request.clone());
    server.await_run(|run| run["generation"] == 1 && run["busy"] == false);
    assert!(server.refusal("runs/start", request).contains("already in"));
    server.ask("runs/resume", json!({ "run": "counter", "generations": 2 }));
    server.await_run(|run| run["generation"] == 2 && run["busy"] == false);

    scratch.ok(&format!(
        "evolve --out twin --generations 2 --set num_trials=4 --from r-pentomino --against glider {TINY}"
    ));
    assert_eq!(scratch.read("served/counter/births.csv"), scratch.read("twin/births.csv"));
    let fitness = &server.ask("runs/measures", json!({ "run": "counter" }))["curves"]["fitness"];
    assert_eq!(fitness[2], json!([2, scratch.json("analyze twin --measure fitness --at 2")[0]["value"]]));
    assert_eq!(server.ask("runs/curves", json!({ "run": "counter" }))["against"].as_array().unwrap().len(), 3);
}

#[test]
fn one_evolution_runs_at_a_time_and_can_be_stopped() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch);
    assert!(server.refusal("runs/start", new_run("bad", 1, "pop_sise = 6")).contains("pop_size"));
    assert!(!scratch.path("served/bad").exists());
    server.ask("runs/start", new_run("long", 100_000, "pop_size = 6"));
    assert!(server.refusal("runs/start", new_run("second", 1, "")).contains("long is still evolving"));
    server.await_run(|run| run["generation"].is_number());
    server.ask("runs/stop", json!({ "run": "long" }));
    assert_eq!(server.ask("runs", json!({}))["runs"][0]["busy"], false);
    scratch.ok("show served/long:best");
}

#[cfg(unix)]
#[test]
fn a_signal_saves_the_evolution() {
    let scratch = Scratch::new();
    let mut server = Server::start(&scratch);
    server.ask("runs/start", new_run("long", 100_000, "pop_size = 6"));
    server.await_run(|run| run["generation"].is_number());
    assert!(std::process::Command::new("kill").arg(server.process.id().to_string()).status().unwrap().success());
    assert_eq!(server.process.wait().unwrap().code(), Some(130));
    scratch.ok("show served/long:best");
}

#[test]
fn a_served_folder_that_is_a_run_shows_itself() {
    let scratch = Scratch::new();
    scratch.ok(&format!("evolve --out served --generations 1 {TINY}"));
    let server = Server::start(&scratch);
    assert_eq!(server.ask("runs", json!({}))["runs"][0]["name"], "served");
    assert_eq!(server.genome("served:best")["rows"], scratch.json("show served:best")["rows"]);
}

#[test]
fn a_flood_of_jobs_waits_its_turn_and_holds_up_no_control() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch);
    // The server says that it is ready for a request's body when that request has its turn.
    let head = format!(
        "POST /api/library HTTP/1.1\r\nHost: {}\r\nContent-Type: application/json\r\nAuthorization: token {}\r\n\
         Expect: 100-continue\r\nConnection: close\r\nContent-Length: 2\r\n\r\n",
        server.host, server.token
    );
    let begin = || {
        let mut stream = TcpStream::connect(&server.host).unwrap();
        stream.write_all(head.as_bytes()).unwrap();
        stream
    };
    let await_turn = |mut stream: &TcpStream| stream.read_exact(&mut [0; 25]);
    let mut running = Vec::from_iter((0..8).map(|_| begin()).inspect(|stream| await_turn(stream).unwrap()));
    let ninth = begin();
    server.ask("runs", json!({}));
    ninth.set_nonblocking(true).unwrap();
    assert_eq!(await_turn(&ninth).unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
    running[0].write_all(b"{}").unwrap();
    ninth.set_nonblocking(false).unwrap();
    await_turn(&ninth).unwrap();
}

#[test]
fn a_saved_page_has_names_rather_than_paths_and_the_game_that_was_picked() {
    let scratch = Scratch::new();
    scratch.write("private/a.rle", "#N The Nut\nx = 7, y = 3\nbo$3bo$2o2b3o!");
    scratch.write("private/ship.rle", GLIDER);
    for (pick, winner) in [("typical", "red"), ("red", "red"), ("blue", "blue")] {
        let played =
            scratch.json(&format!("play private/a.rle private/ship.rle --rng-seed 1 --pick {pick} --html a.html"));
        let page = scratch.read("a.html");
        assert!(page.contains("<title>The Nut against ship</title>") && !page.contains("private/"));
        assert!(page.contains(&format!("\"red_wins\":{}", played["red_wins"])) && page.contains("bo$2bo$3o!"));
        assert_eq!(played["game"]["winner"], winner);
    }
    assert!(scratch.stderr(2, "play block block --pick red").contains("no win for red in 1000 games"));
    assert!(scratch.stderr(2, "serve --site example").contains("https://"));
}
