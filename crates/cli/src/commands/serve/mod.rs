//! `symlife serve`: the arena, over HTTP.

mod http;
mod token;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use symlife::link::Site;
use symlife::{Error, Result};
use symlife_arena::Arena;

use self::http::Arenas;
use self::token::Token;
use crate::context::Context;
use crate::{output, signals};

/// One port from day to day keeps bookmarks working.
const DEFAULT_PORT: u16 = 8323;

#[derive(clap::Args)]
pub struct Args {
    /// The folder whose runs and patterns are shown, and in which new runs are made
    #[arg(default_value = ".", value_hint = clap::ValueHint::DirPath)]
    dir: PathBuf,
    /// The port on this computer; 0 takes a free one [default: 8323, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address of a public arena, which Copy link then points to
    #[arg(long, value_name = "URL")]
    site: Option<Site>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let own = Arena::on_folder(&args.dir, context.engine()?, context.rng_seed)?;
    let arenas = Arc::new(Arenas { token: Token::draw()?, own, guests: Arena::in_page()? });
    let failed = |cause| Error::Failed(format!("cannot serve: {cause}"));
    let listener = listen(args.port)?;
    listener.set_nonblocking(true).map_err(failed)?;
    let port = listener.local_addr().map_err(failed)?.port();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
    let monitor = signals::monitor();
    monitor.report("serving", 0, 0);

    let token = arenas.token.to_string();
    let url = format!("http://127.0.0.1:{port}/?token={token}");
    if context.json { output::json(&json!({ "url": url, "port": port, "token": token })) } else { output::line(&url) }?;
    output::note(format_args!(
        "Open that address for the arena on {}. Its token opens that folder, so keep it to yourself. Ctrl-C stops it.",
        args.dir.display()
    ));

    let served = runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        tokio::spawn(
            axum::serve(listener, http::router(Arc::clone(&arenas), args.site.unwrap_or_default().to_string()))
                .into_future(),
        );
        while monitor.check().is_ok() {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        Ok(())
    });
    runtime.shutdown_timeout(Duration::from_secs(1));
    arenas.own.close();
    served.map_err(failed)?;
    Err(Error::Interrupted)
}

fn listen(port: Option<u16>) -> Result<TcpListener> {
    let wanted = port.unwrap_or(DEFAULT_PORT);
    match TcpListener::bind((Ipv4Addr::LOCALHOST, wanted)) {
        Err(cause) if port.is_none() && cause.kind() == ErrorKind::AddrInUse => listen(Some(0)),
        bound => bound.map_err(|cause| {
            Error::Failed(format!(
                "cannot listen on port {wanted}: {cause}. Choose another, or --port 0 for a free one"
            ))
        }),
    }
}
