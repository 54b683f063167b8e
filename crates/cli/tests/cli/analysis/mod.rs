//! `analyze`, `experiment` and `report`.

mod budgets;
mod comparisons;
mod experiments;
mod folders;
mod measures;
mod reports;
mod sequels;
mod slips;
#[cfg(unix)]
mod slurm;
mod strength;
mod summaries;

use crate::support::Scratch;

/// Parameters of a run that is over in an instant, and has fusions.
const TINY: &str =
    "pop_size = 6\nelite_size = 2\nnum_generations = 3\nprob_fusion = 0.3\ntorus = '28x14'\nsteps = 16\n";

impl Scratch {
    fn evolve_tiny(&self, out: &str, options: &str) {
        self.write("tiny.toml", TINY);
        self.ok(&format!("evolve --config tiny.toml --threads 1 --out {out} {options}"));
    }

    fn csv_column(&self, file: &str, name: &str) -> Vec<String> {
        self.table(file).iter().map(|row| row[name].clone()).collect()
    }
}
