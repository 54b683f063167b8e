//! `symlife completions`.

use clap::CommandFactory;
use clap_complete::Shell;
use symlife::Result;

use crate::context::Context;
use crate::{Cli, output};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  symlife completions bash > ~/.local/share/bash-completion/completions/symlife
  symlife completions fish > ~/.config/fish/completions/symlife.fish
  symlife completions zsh > ~/.zfunc/_symlife")]
pub struct Args {
    /// The shell to complete for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "symlife", &mut script);
    if context.json {
        return output::json(&serde_json::json!({ "script": String::from_utf8_lossy(&script) }));
    }
    output::bytes(&script)
}
