//! `symlife families`.

use std::path::PathBuf;

use symlife::Result;
use symlife::experiment::find_started_runs;
use symlife::lineage::{Families, Family, Relative, Shift};
use symlife::roles::Partner;
use symlife::run::Run;

use crate::context::Context;
use crate::output::{self, counted, printable};
use crate::progress;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  symlife evolve --out runs/borders --borders --generations 30
  symlife families runs/borders")]
pub struct Args {
    /// Runs, folders of runs, or an experiment's folder
    #[arg(required = true, value_name = "RUN|DIR")]
    runs: Vec<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let mut warnings = Vec::new();
    let runs = find_started_runs(&args.runs, &mut warnings)?.iter().map(Run::open).collect::<Result<Vec<_>>>()?;
    warnings.iter().for_each(output::warning);
    let monitor = context.engine()?.monitor().clone();
    let found = progress::show_games(monitor.clone(), 0, "tracing", || Families::of(&runs, &monitor))?;
    found.notes.iter().for_each(output::warning);
    if context.json { output::json(&found) } else { output::line(describe(&found)) }
}

type Role = fn(&Partner) -> bool;
const ROLES: [(&str, Role); 3] = [
    ("managers", |partner| partner.manager_2022),
    ("outsiders", |partner| !partner.insider),
    ("soloists", |partner| !partner.ensemblist),
];

fn in_role(relative: &Relative, role: Role) -> usize {
    relative.partners.iter().filter(|partner| role(partner)).count()
}

fn describe(found: &Families) -> String {
    let mut lines = vec![format!(
        "{:26}{:32}least prolific\n   root    size partners{}  run",
        "",
        "most prolific",
        "       id children growth  M O S".repeat(2)
    )];
    for Family { run, root, size, partners, most, least, .. } in &found.families {
        let [most, least] = [most, least].map(|relative @ Relative { id, children, growth, .. }| {
            let [m, o, s] = ROLES.map(|(_, role)| in_role(relative, role));
            format!("{id:>9} {children:>8} {growth:>6}  {m} {o} {s}")
        });
        lines.push(format!("{root:>7} {size:>7} {partners:>8}{most}{least}  {}", printable(run)));
    }
    let (fertile, childless) = (counted(found.families.len() as u64, "fusion"), found.childless_fusions);
    lines.push(format!(
        "{fertile} founded a family, and {childless} had no child. M, O and S count managers, outsiders and soloists."
    ));
    if found.shifts.is_empty() {
        return lines.join("\n");
    }

    lines.push("\nFamilies by how many partners have a role: 0, 1, 2 and so on".into());
    let widest =
        found.families.iter().flat_map(|family| [&family.most, &family.least]).map(|one| one.partners.len()).max();
    for (name, role) in ROLES {
        for (which, is_most) in [("most", true), ("least", false)] {
            let chosen = found.families.iter().filter(|family| family.partners > 1);
            let counts = chosen.map(|family| in_role(if is_most { &family.most } else { &family.least }, role));
            let tally =
                (0..=widest.unwrap_or(0)).map(|count| format!("{:>5}", counts.clone().filter(|&n| n == count).count()));
            lines.push(format!("{name:<10}{which:<6}{}", String::from_iter(tally)));
        }
    }
    lines.push(String::new());
    lines.extend(found.shifts.iter().map(|Shift { name, most, least, p, .. }| {
        format!("{name:<12} {most} of the most prolific and {least} of the least (Fisher's p = {p:.3})")
    }));
    lines.join("\n")
}
