//! The routes, and what every request must pass. Those under `/api` are private to the bundled pages.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use serde::de::DeserializeOwned;
use symlife::contest::{Engine, Monitor};
use symlife::woods::Strength;
use symlife::{Error, Result};

use super::{Arena, duel, evolving, explain, genomes, pages, runs, woods};

const MAX_REQUEST_BYTES: usize = 2_000_000;
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub fn router(arena: Arc<Arena>) -> Router {
    let api = Router::new()
        .route("/library", job(genomes::library))
        .route("/genome", job(genomes::read))
        .route("/duel", job(duel::replay))
        .route("/odds", job(duel::sampled_odds))
        .route("/odds/exact", job(duel::exact_odds))
        .route("/save/rle", job(duel::rle))
        .route("/save/rule", job(duel::golly_rule))
        .route("/save/gif", job(duel::gif))
        .route("/save/html", job(duel::html))
        .route("/runs", job(runs::list))
        .route("/curves", job(runs::curves))
        .route("/fitness", job(runs::fitness))
        .route("/elite", job(runs::elite))
        .route("/evolve", job(evolving::start))
        .route("/resume", job(evolving::resume))
        .route("/stop", job(evolving::stop))
        .route("/explain/census", job(explain::census))
        .route("/explain/roles", job(explain::roles))
        .route("/explain/lineage", job(explain::lineage))
        .route("/woods", job(woods::position))
        .route("/woods/forecast", job(woods::forecast))
        .route("/woods/move/gentle", job(|_, engine, game| woods::best_move(engine, game, Strength::Gentle)))
        .route("/woods/move/strong", job(|_, engine, game| woods::best_move(engine, game, Strength::Strong)));
    Router::new()
        .nest("/api", api)
        .fallback(get(pages::file))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn(guard))
        .with_state(arena)
}

/// Why a request cannot be from the arena's own pages, if it cannot.
fn objection(method: &Method, headers: &HeaderMap) -> Option<&'static str> {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default().to_ascii_lowercase());
    let host = text(header::HOST).unwrap_or_default();
    // Any port will do, since an SSH tunnel may change it. Another name would be DNS rebinding.
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(&*host, |(name, _)| name);
    if !["127.0.0.1", "localhost", "[::1]"].contains(&name) {
        Some("the arena answers only to the hosts 127.0.0.1 and localhost")
    } else if text(header::ORIGIN).is_some_and(|origin| origin != format!("http://{host}")) {
        Some("the arena answers only to its own pages, and this request has another Origin")
    } else if method == Method::POST
        && !text(header::CONTENT_TYPE).is_some_and(|kind| kind.starts_with("application/json"))
    {
        // A form on another site cannot send this type.
        Some("the arena takes only application/json")
    } else {
        None
    }
}

async fn guard(request: Request, next: Next) -> Response {
    let mut response = match objection(request.method(), request.headers()) {
        Some(objection) => (StatusCode::FORBIDDEN, objection).into_response(),
        None => next.run(request).await,
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // The next release serves other pages at the same address.
        (header::CACHE_CONTROL, "no-cache"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// A request's future is dropped when the page gives up on it, and then its work should end too.
struct StopOnDrop(Monitor);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// A route that does `work` on a thread and an engine of its own, so that no request waits for another.
fn job<Question, Answer>(work: fn(&Arena, &mut Engine, Question) -> Result<Answer>) -> MethodRouter<Arc<Arena>>
where
    Question: DeserializeOwned + 'static,
    Answer: IntoResponse + 'static,
{
    post(move |State(arena): State<Arc<Arena>>, body: Result<Bytes, BytesRejection>| async move {
        let body = match body {
            Ok(body) => body,
            Err(rejection) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => {
                let message = format!("that is too large: the arena takes at most {MAX_REQUEST_BYTES} bytes at a time");
                return (rejection.status(), message).into_response();
            }
            Err(rejection) => return rejection.into_response(),
        };
        let watch = StopOnDrop(Monitor::default());
        let monitor = watch.0.clone();
        let answer = tokio::task::spawn_blocking(move || {
            let question =
                serde_json::from_slice(&body).map_err(|cause| Error::Input(format!("bad request: {cause}")))?;
            Ok(work(&arena, &mut arena.engine(monitor)?, question)?.into_response())
        });
        match answer.await.unwrap_or_else(|cause| Err(Error::Failed(cause.to_string()))) {
            Ok(response) => response,
            Err(Error::Input(message)) => (StatusCode::BAD_REQUEST, message).into_response(),
            Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
        }
    })
}
