//! All that decides an experiment, so that it resumes without its file.

use std::collections::{HashMap, HashSet};
use std::path;

use serde::{Deserialize, Serialize};

use super::design::{Design, MAX_RUNS, Variant};
use super::folder::check_name;
use super::options::Options;
use crate::error::within;
use crate::model::contest::Sources;
use crate::model::evolution::{Fission, FusionAcceptance, Overrides, Parameters, Setup, canonical_name};
use crate::store::envelope::FORMAT_VERSION;
use crate::study::analysis::Survey;
use crate::{Error, Genome, Result, draw_rng_seed};

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    format_version: u32,
    symlife_version: String,
    pub title: Option<String>,
    pub rng_seed: u64,
    /// What was given beside the file, and holds until it is given anew.
    given: Given,
    #[serde(default = "Defaults::published")]
    defaults: Defaults,
    #[serde(flatten)]
    pub survey: Survey,
    pub configurations: Vec<Configuration>,
    /// Where it departs from what this call asked for.
    #[serde(skip)]
    pub notes: Vec<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Given {
    rng_seed: Option<u64>,
    replicates: Option<u32>,
    /// Each parameter as `KEY=VALUE`, latest last.
    set: Vec<String>,
    #[serde(flatten)]
    survey: Survey,
}

/// The defaults that the experiment was started with, so that a configuration which is added later has the same model.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Defaults {
    fission: Fission,
    fusion_acceptance: FusionAcceptance,
}

impl Defaults {
    fn of(&Parameters { fission, fusion_acceptance, .. }: &Parameters) -> Defaults {
        Defaults { fission, fusion_acceptance }
    }

    /// Those of an experiment that records none.
    fn published() -> Defaults {
        Defaults::of(&Parameters::published())
    }

    fn fill(self, overrides: &mut Overrides) {
        let Defaults { fission, fusion_acceptance } = self;
        // The test is given with its switch, since configurations without it may share a `fusion_acceptance`.
        overrides.fill_in(
            &["fission", "fusion_acceptance", "immediate_symbiosis_flag"],
            &Parameters { fission, fusion_acceptance, ..Parameters::default() },
        );
    }
}

/// The parameter that a `KEY=VALUE` sets.
fn key_of(assignment: &str) -> Option<&'static str> {
    canonical_name(assignment.split('=').next()?).ok()
}

#[derive(Serialize, Deserialize)]
pub(super) struct Configuration {
    pub name: String,
    pub replicates: u32,
    #[serde(deserialize_with = "Parameters::deserialize_stored")]
    parameters: Parameters,
    #[serde(default, with = "crate::store::run::genomes", skip_serializing_if = "Vec::is_empty")]
    from: Vec<Genome>,
    #[serde(default, with = "crate::store::run::genomes", skip_serializing_if = "Vec::is_empty")]
    against: Vec<Genome>,
}

impl Configuration {
    pub fn setup(&self, rng_seed: u64) -> Setup {
        Setup {
            from: self.from.clone(),
            against: self.against.clone(),
            ..Setup::new(self.parameters.clone(), rng_seed)
        }
    }

    fn new(
        variant: Variant,
        given: &Given,
        defaults: Defaults,
        stored: Option<&Configuration>,
    ) -> Result<Configuration> {
        let Variant { name, replicates, mut overrides, own_keys } = variant;
        for assignment in &given.set {
            let own = own_keys.iter().rfind(|(key, _)| Some(*key) == key_of(assignment));
            if let Some((key, table)) = own.filter(|_| stored.is_none()) {
                return Err(Error::Input(format!(
                    "{assignment} was given, but {table} sets {key}, so the name would mislead: drop it, or change {key} in a file"
                )));
            }
            overrides.assign(assignment)?;
        }
        stored.map_or(defaults, |stored| Defaults::of(&stored.parameters)).fill(&mut overrides);
        // What becomes of its founders' borders, and of their files' rules, was decided when it was started.
        if let Some(stored) = stored {
            overrides.fill_in(&["borders"], &Parameters::default());
            if overrides.sources != <[Sources; 2]>::default() {
                overrides.fill_in(&["rule", "scoring"], &stored.parameters);
            }
        }
        if overrides.rng_seed.is_some() {
            let advice = "each run's follows from the experiment's, which is ‹rng_seed› or at the top of the file";
            return Err(Error::Input(format!("a configuration cannot set rng_seed: {advice}")));
        }
        let (mut setup, mut replicates) = (overrides.setup()?, given.replicates.unwrap_or(replicates));
        if !(1..=MAX_RUNS).contains(&(replicates as usize)) {
            return Err(Error::Input(format!("replicates is {replicates}: it must be from 1 to {MAX_RUNS}")));
        }
        if let Some(stored) = stored {
            let changes = stored.setup(setup.rng_seed).differences(&setup).join("; ");
            if !changes.is_empty() {
                let advice = "make the change in a configuration with a new name, or use another ‹out›";
                return Err(Error::Input(format!("it was started with other parameters ({changes}): {advice}")));
            }
            // These are totals, so a smaller one changes nothing.
            replicates = replicates.max(stored.replicates);
            let wanted = std::mem::replace(&mut setup.parameters, stored.parameters.clone());
            setup.parameters.lengthen(&wanted)?;
        }
        Ok(Configuration { name, replicates, parameters: setup.parameters, from: setup.from, against: setup.against })
    }
}

impl Survey {
    fn add(&mut self, more: &Survey) -> Result<()> {
        self.measures.extend(&more.measures);
        self.measures.sort();
        self.measures.dedup();
        self.every = more.every.or(self.every);
        if !more.only_measures.is_empty() {
            self.only_measures.clone_from(&more.only_measures);
        }
        if let Some(patterns) = &more.patterns {
            // Later calls and cluster jobs start in other folders.
            let absolute = path::absolute(patterns).map_err(|cause| Error::Input(format!("patterns: {cause}")))?;
            self.patterns = Some(absolute);
        }
        Ok(())
    }
}

impl Manifest {
    /// The recorded changes to the design that `options` does not repeat.
    pub fn earlier_options(&self, options: &Options) -> Vec<String> {
        let replicates = self.given.replicates.filter(|_| options.replicates.is_none());
        let set = self.given.set.iter().filter(|assignment| !options.assignments().any(|new| new == **assignment));
        replicates.map(|count| format!("replicates={count}")).into_iter().chain(set.cloned()).collect()
    }

    /// The design that gives this manifest.
    pub fn design(&self) -> Design {
        let variant = |configuration: &Configuration| {
            let mut overrides = Overrides::from(&configuration.setup(0));
            overrides.rng_seed = None;
            Variant {
                name: configuration.name.clone(),
                replicates: configuration.replicates,
                overrides,
                own_keys: Vec::new(),
            }
        };
        let configurations = self.configurations.iter().map(variant).collect();
        Design { title: self.title.clone(), rng_seed: None, survey: self.survey.clone(), configurations }
    }

    /// Joins a design, the options, and what the folder holds already.
    pub fn new(design: &Design, options: &Options, stored: Option<&Manifest>) -> Result<Manifest> {
        let mut given = stored.map(|stored| stored.given.clone()).unwrap_or_default();
        given.rng_seed = options.rng_seed.or(given.rng_seed);
        given.replicates = options.replicates.or(given.replicates);
        for assignment in options.assignments() {
            given.set.retain(|earlier| earlier.split('=').next() != assignment.split('=').next());
            given.set.push(assignment);
        }
        given.survey.add(&options.survey())?;
        let mut survey = Survey::default();
        survey.add(&design.survey)?;
        survey.add(&given.survey)?;

        let rng_seed = match (given.rng_seed.or(design.rng_seed), stored.map(|stored| stored.rng_seed)) {
            (Some(new), Some(old)) if new != old => {
                return Err(Error::Input(format!("rng_seed is {new}, but the experiment was started with {old}")));
            }
            (new, old) => new.or(old).unwrap_or_else(draw_rng_seed),
        };
        let recorded = stored.iter().flat_map(|stored| &stored.configurations);
        let recorded: HashMap<_, _> = recorded.map(|configuration| (&configuration.name, configuration)).collect();
        let defaults = stored.map_or_else(|| Defaults::of(&Parameters::default()), |stored| stored.defaults);
        let configuration = |variant: &Variant| {
            let stored = recorded.get(&variant.name).copied();
            within(
                format_args!("configuration {}", variant.name),
                Configuration::new(variant.clone(), &given, defaults, stored),
            )
        };
        // Dropping a recorded configuration would hide its runs from the status and the report.
        let names: HashSet<_> = design.configurations.iter().map(|variant| &variant.name).collect();
        let mut kept = stored.map(|stored| stored.design().configurations).unwrap_or_default();
        kept.retain(|variant| !names.contains(&variant.name));
        let configurations = design.configurations.iter().chain(&kept).map(configuration).collect::<Result<_>>()?;
        let mut manifest = Manifest {
            format_version: FORMAT_VERSION,
            symlife_version: env!("CARGO_PKG_VERSION").into(),
            title: design.title.clone(),
            rng_seed,
            given,
            defaults,
            survey,
            configurations,
            notes: Vec::new(),
        };
        manifest.check()?;
        if !kept.is_empty() {
            let names = Vec::from_iter(kept.iter().map(|variant| &*variant.name)).join("; ");
            manifest.notes.push(format!("Keeping the recorded configurations that the file omits: {names}."));
        }
        if let Some(stored) = stored {
            manifest.forget_smaller_totals(options, &stored.given)?;
        }
        Ok(manifest)
    }

    /// Notes totals below the recorded ones. One that no configuration took must not hold for those added later.
    fn forget_smaller_totals(&mut self, options: &Options, earlier: &Given) -> Result<()> {
        let mut asked = Overrides::default();
        options.assignments().try_for_each(|assignment| asked.assign(&assignment))?;
        let mut is_ignored = |what: &str, asked: Option<u64>, total: fn(&Configuration) -> u64| {
            let Some(asked) = asked else { return false };
            let totals = self.configurations.iter().map(total);
            if let Some(most) = totals.clone().max().filter(|&most| most > asked) {
                self.notes.push(format!("‹{what}› {asked} is below the recorded total of {most}, which stays."));
            }
            totals.min() > Some(asked)
        };
        if is_ignored("replicates", options.replicates.map(u64::from), |configuration| configuration.replicates.into())
        {
            self.given.replicates = earlier.replicates;
        }
        let generations = asked.num_generations().map(u64::from);
        let lengths = [
            ("num_generations", is_ignored("generations", generations, |each| each.parameters.num_generations.into())),
            (
                "max_cell_updates",
                is_ignored("max_cell_updates", asked.max_cell_updates(), |each| {
                    each.parameters.max_cell_updates.unwrap_or(0)
                }),
            ),
        ];
        for (key, _) in lengths.into_iter().filter(|&(_, is_ignored)| is_ignored) {
            let sets_length = |assignment: &String| key_of(assignment) == Some(key);
            self.given.set.retain(|assignment| !sets_length(assignment));
            self.given.set.extend(earlier.set.iter().filter(|assignment| sets_length(assignment)).cloned());
        }
        Ok(())
    }

    pub fn check(&self) -> Result<()> {
        let mut names = HashSet::new();
        for Configuration { name, .. } in &self.configurations {
            check_name(name)?;
            // macOS and Windows would give both one folder.
            if !names.insert(name.to_lowercase()) {
                return Err(Error::Input(format!("two configurations are named {name:?}, letter case aside")));
            }
        }
        match self.configurations.iter().map(|configuration| u64::from(configuration.replicates)).sum::<u64>() {
            runs if runs > MAX_RUNS as u64 => {
                Err(Error::Input(format!("configurations × replicates make {runs} runs: the limit is {MAX_RUNS}")))
            }
            _ => Ok(()),
        }
    }
}
