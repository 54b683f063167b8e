//! What every request must pass on its way to the arena.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, Path, Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use symlife::contest::Monitor;
use symlife::{Error, Result};
use symlife_arena::{Answer, Arena, pages};
use tokio::sync::Semaphore;

use super::token::Token;

const MAX_REQUEST_BYTES: usize = 2_000_000;
/// Each job has an engine, with its threads and memory. Further requests wait for their turn, unread.
const MAX_JOBS: usize = 8;
static JOBS: Semaphore = Semaphore::const_new(MAX_JOBS);
/// The routes that watch and stop an evolution have turns of their own, so that long jobs cannot hold them up.
const CONTROLS: [&str; 2] = ["runs", "runs/stop"];
static CONTROL_JOBS: Semaphore = Semaphore::const_new(MAX_JOBS);
/// Nor can those who have no token hold up anyone who has it.
static GUEST_JOBS: Semaphore = Semaphore::const_new(MAX_JOBS);

const NEEDS_TOKEN: &str = "the folder's runs and files need its token: open the address that symlife serve printed";

const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub struct Arenas {
    pub token: Token,
    /// For requests that have the token.
    pub own: Arena,
    /// For the others, such as those of a link to a duel. It has no folder, so no route can lead them there.
    pub guests: Arena,
}

impl Arenas {
    fn answer_guest(&self, route: &str, body: &[u8], monitor: Monitor) -> Option<Result<Answer>> {
        let is_name = || serde_json::from_slice::<serde_json::Value>(body).is_ok_and(|body| body["name"].is_string());
        Some(self.guests.answer(route, body, monitor)?.map_err(|error| match error {
            Error::Input(cause) if route == "genome" && is_name() => {
                Error::Input(format!("{cause}, and {NEEDS_TOKEN}"))
            }
            other => other,
        }))
    }
}

pub fn router(arenas: Arc<Arenas>, site: String) -> Router {
    Router::new()
        .route("/api/{*route}", post(job))
        .fallback(get(move |uri: Uri| async move { respond(pages::file(uri.path(), &site).map(Ok)) }))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn(guard))
        .with_state(arenas)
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

/// Answers on a thread of its own, so that a short request does not wait for a long one.
async fn job(State(arenas): State<Arc<Arenas>>, Path(route): Path<String>, request: Request) -> Response {
    let is_own = arenas.token.admits(request.headers());
    let turns = match is_own {
        true if CONTROLS.contains(&&*route) => &CONTROL_JOBS,
        true => &JOBS,
        false => &GUEST_JOBS,
    };
    let turn = turns.acquire().await;
    let body = match Bytes::from_request(request, &()).await {
        Ok(body) => body,
        Err(rejection) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => {
            let message = format!("that is too large: the arena takes at most {MAX_REQUEST_BYTES} bytes at a time");
            return (rejection.status(), message).into_response();
        }
        Err(rejection) => return rejection.into_response(),
    };
    if !is_own && route.starts_with("runs") {
        return (StatusCode::FORBIDDEN, NEEDS_TOKEN).into_response();
    }
    let watch = StopOnDrop(Monitor::default());
    let monitor = watch.0.clone();
    let answer = tokio::task::spawn_blocking(move || {
        // Work that was given up on keeps its turn until it has stopped.
        let _turn = turn;
        if is_own { arenas.own.answer(&route, &body, monitor) } else { arenas.answer_guest(&route, &body, monitor) }
    });
    respond(answer.await.unwrap_or_else(|cause| Some(Err(Error::Failed(cause.to_string())))))
}

fn respond(answer: Option<Result<Answer>>) -> Response {
    match answer {
        Some(Ok(Answer { media_type, body })) => ([(header::CONTENT_TYPE, media_type)], body).into_response(),
        Some(Err(Error::Input(message))) => (StatusCode::BAD_REQUEST, message).into_response(),
        Some(Err(error)) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
        None => (StatusCode::NOT_FOUND, "there is no such page: the arena is at /").into_response(),
    }
}
