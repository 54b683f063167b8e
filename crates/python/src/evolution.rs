//! Whole runs, and evolution one birth at a time.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use symlife::Error;
use symlife::contest::{Engine, Scheme};
use symlife::evolution::{self, Birth, Breeder, Child, Overrides, Parameters, Ranked};
use symlife::run::Writer;

use crate::games::Assignments;
use crate::genome::{Cells, Member, member, unwrapped};
use crate::names::Names;
use crate::parentage::{Register, Who};
use crate::work::{Hardware, Result, buffer, interruptible, json, report_share, warn, watched};

/// A birth that is expected to be over this soon runs on the caller's thread, since starting
/// another would cost as much as the birth. Ctrl-C waits for it.
const BRIEF: Duration = Duration::from_millis(50);
/// A child with a longer side than this may take far longer than the birth before it.
const BRIEF_SIDE: u32 = 64;

/// The arguments `config`, the parameters, `from_` and `against`, and the names of the last two.
#[derive(FromPyObject)]
pub struct Request(Option<PathBuf>, Assignments, Vec<Cells>, Vec<Cells>, [Py<Names>; 2]);

impl Request {
    fn overrides(self) -> Result<Overrides> {
        let mut overrides = self.0.as_deref().map(Overrides::read).transpose()?.unwrap_or_default();
        let mut arguments = Overrides::default();
        self.1.iter().try_for_each(|(name, value)| arguments.set(name, value))?;
        (arguments.from, arguments.against) = (unwrapped(self.2), unwrapped(self.3));
        arguments.sources = self.4.map(|names| names.get().sources());
        overrides.merge(arguments);
        Ok(overrides)
    }
}

#[pyfunction]
pub fn parameters() -> String {
    json(&Parameters::describe())
}

#[pyfunction]
pub fn evolve(
    py: Python,
    out: PathBuf,
    request: Request,
    hardware: Hardware,
    progress: Option<Py<PyAny>>,
) -> Result<()> {
    let mut engine = hardware.engine()?;
    let overrides = request.overrides()?;
    let mut writer = py.detach(|| Writer::open(&out, &overrides))?;
    warn(py, writer.evolution().setup().warnings())?;
    let (earlier, total) = (writer.evolution().full_games(), writer.evolution().setup().total_games());
    let monitor = engine.monitor().clone();
    let tick = |py: Python| report_share(py, &progress, (earlier + monitor.full_games()) as f64 / total as f64);
    if writer.evolution().generation().is_none() {
        watched(py, &mut engine, tick, |engine| writer.advance(engine))?;
        warn(py, writer.evolution().warning())?;
    }
    watched(py, &mut engine, tick, |engine| writer.finish(engine))?;
    Ok(report_share(py, &progress, 1.0)?)
}

enum Home {
    Memory(Box<evolution::Evolution>),
    Folder(Box<Writer>),
    /// The folder has been let go, and this is how it ended.
    Closed(Box<evolution::Evolution>),
}

impl Home {
    fn evolution(&self) -> &evolution::Evolution {
        match self {
            Home::Memory(evolution) | Home::Closed(evolution) => evolution,
            Home::Folder(writer) => writer.evolution(),
        }
    }

    fn breeder(&mut self) -> symlife::Result<Breeder<'_>> {
        match self {
            Home::Memory(evolution) => Ok(evolution.breeder()),
            Home::Folder(writer) => writer.breeder(),
            Home::Closed(_) => Err(closed()),
        }
    }

    fn insert(&mut self, children: Vec<Child>, engine: &mut Engine) -> symlife::Result<Vec<Birth>> {
        match self {
            Home::Memory(evolution) => evolution.insert_all(children, engine),
            Home::Folder(writer) => writer.insert_all(children, engine),
            Home::Closed(_) => Err(closed()),
        }
    }
}

/// A child's genome, parents, operator and seam, whom it replaces, and its fitness.
#[derive(FromPyObject)]
pub struct Newborn(Cells, Vec<Who>, String, Option<u32>, Option<Who>, Option<f64>);

fn closed() -> Error {
    Error::Input("the evolution is closed: make another with the same folder to go on".into())
}

#[pyclass(frozen, module = "symlife._symlife")]
pub struct Bred(Child);

#[pymethods]
impl Bred {
    #[getter]
    fn cells(&self) -> Cells {
        Cells(self.0.genome.clone())
    }
}

#[pyclass(module = "symlife._symlife")]
pub struct Evolution {
    home: Home,
    /// Never contended. A Python class has to be `Sync`, which an engine need not be.
    engine: Mutex<Engine>,
    last_birth: Duration,
    register: Register,
}

impl Evolution {
    fn give_birth(&mut self, py: Python, children: Vec<Child>) -> Result<Vec<Member>> {
        let (home, start) = (&mut self.home, Instant::now());
        let engine = self.engine.get_mut().expect("the mutex is never locked");
        let is_like_the_last = matches!(&*children, [child] if child.genome.longest_side() <= BRIEF_SIDE);
        let mut births = if self.last_birth < BRIEF && is_like_the_last {
            py.detach(|| home.insert(children, engine))?
        } else {
            interruptible(py, engine, |engine| home.insert(children, engine))?
        };
        self.last_birth = start.elapsed();
        births.iter().for_each(|birth| self.register.add(birth.id, &birth.genome));
        // A whole that failed its test is followed by the child that stands for its birth.
        births.retain(|birth| birth.operator != Some(symlife::evolution::Operator::FailedFusion));
        let member = |birth: Birth| (birth.id, birth.fitness.expect("a child has a fitness"), Cells(birth.genome));
        Ok(births.into_iter().map(member).collect())
    }

    fn living(&mut self, who: Who) -> Result<Ranked> {
        let id = self.register.id(who)?;
        let refusal = || Error::Input(format!("individual {id} is not in the population"));
        Ok(self.home.evolution().individual(id).ok_or_else(refusal)?)
    }

    fn child(&mut self, Newborn(cells, parents, operator, seam, replaces, fitness): Newborn) -> symlife::Result<Child> {
        let parents =
            parents.into_iter().map(|parent| self.register.id(parent)).collect::<symlife::Result<Vec<_>>>()?;
        let mut child = Child::new(cells.0, operator.parse()?, &parents)?;
        child.replaces = replaces.map(|who| self.register.id(who)).transpose()?;
        (child.seam, child.fitness) = (seam, fitness);
        Ok(child)
    }
}

#[pymethods]
impl Evolution {
    #[new]
    fn new(
        py: Python,
        out: Option<PathBuf>,
        request: Request,
        given_fitness: bool,
        hardware: Hardware,
    ) -> Result<Evolution> {
        let (mut overrides, mut engine) = (request.overrides()?, hardware.engine()?);
        overrides.given_fitness = given_fitness;
        let home = interruptible(py, &mut engine, |engine| match &out {
            Some(out) => Ok(Home::Folder(Writer::open_custom(out, &overrides, engine)?.into())),
            None => Ok(Home::Memory(evolution::Evolution::new(overrides.setup()?, engine)?.into())),
        })?;
        warn(py, home.evolution().setup().warnings())?;
        let register = Register::new(home.evolution(), out.and_then(|out| std::path::absolute(out).ok()));
        Ok(Evolution { home, engine: Mutex::new(engine), last_birth: Duration::MAX, register })
    }

    fn parameters(&self) -> String {
        json(&self.home.evolution().setup().parameters)
    }

    #[getter]
    fn rng_seed(&self) -> u64 {
        self.home.evolution().setup().rng_seed
    }

    #[getter]
    fn births(&self) -> u64 {
        self.home.evolution().births()
    }

    #[getter]
    fn games(&self) -> u64 {
        self.home.evolution().games()
    }

    #[getter]
    fn generation(&self) -> Option<u32> {
        self.home.evolution().generation()
    }

    #[getter]
    fn finished(&self) -> bool {
        self.home.evolution().is_finished()
    }

    fn population(&self) -> Vec<Member> {
        self.home.evolution().population().into_iter().map(member).collect()
    }

    fn elite(&self) -> Vec<Member> {
        self.home.evolution().elite().into_iter().map(member).collect()
    }

    fn select(&mut self) -> Result<Member> {
        Ok(member(self.home.breeder()?.select()))
    }

    fn select_mate(&mut self, parent: Who) -> Result<Option<Member>> {
        let parent = self.living(parent)?;
        Ok(self.home.breeder()?.select_mate(&parent).map(member))
    }

    fn flip(&mut self, genome: &Cells) -> Result<Cells> {
        Ok(Cells(self.home.breeder()?.flip(&genome.0)))
    }

    fn mutate(&mut self, genome: &Cells) -> Result<Cells> {
        Ok(Cells(self.home.breeder()?.mutate(&genome.0)))
    }

    fn crossover(&mut self, a: &Cells, b: &Cells) -> Result<Cells> {
        Ok(Cells(self.home.breeder()?.crossover(&a.0, &b.0)?))
    }

    fn fusion(&mut self, left: &Cells, right: &Cells) -> Result<(Cells, u32)> {
        let (whole, seam) = self.home.breeder()?.fusion(&left.0, &right.0)?;
        Ok((Cells(whole), seam))
    }

    fn fission(&mut self, genome: &Cells) -> Result<Option<Cells>> {
        Ok(self.home.breeder()?.fission(&genome.0).map(Cells))
    }

    fn scores<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyByteArray>> {
        Ok(buffer(py, &self.home.evolution().scores()?.concat(), |score| score.to_ne_bytes())?)
    }

    fn fits(&mut self, genome: &Cells) -> Result<bool> {
        Ok(self.home.breeder()?.fits(&genome.0))
    }

    fn below(&mut self, bound: usize) -> Result<usize> {
        Ok(self.home.breeder()?.below(bound))
    }

    /// Fills a buffer of native doubles with numbers in [0, 1).
    fn random<'py>(&mut self, py: Python<'py>, count: u32) -> Result<Bound<'py, PyByteArray>> {
        let mut breeder = self.home.breeder()?;
        Ok(PyByteArray::new_with(py, count as usize * size_of::<f64>(), |bytes| {
            bytes.as_chunks_mut().0.fill_with(|| breeder.random().to_ne_bytes());
            Ok(())
        })?)
    }

    fn insert(&mut self, py: Python, children: Vec<Newborn>) -> Result<Vec<Member>> {
        let children = children.into_iter().map(|child| self.child(child)).collect::<symlife::Result<_>>()?;
        self.give_birth(py, children)
    }

    /// A child by the run's layer, which has no fitness yet.
    fn breed(&mut self, parent: Option<Who>) -> Result<Bred> {
        let parent = match parent {
            Some(who) => self.living(who)?,
            None => self.home.breeder()?.select(),
        };
        Ok(Bred(self.home.breeder()?.breed(&parent)))
    }

    fn insert_bred(&mut self, py: Python, bred: &Bred, fitness: Option<f64>) -> Result<Member> {
        let mut child = bred.0.clone();
        child.fitness = fitness;
        Ok(self.give_birth(py, vec![child])?.remove(0))
    }

    fn rate(&mut self, fitness: Vec<f64>) -> Result<()> {
        Ok(match &mut self.home {
            Home::Memory(evolution) => evolution.rate(&fitness).map(drop),
            Home::Folder(writer) => writer.rate(&fitness),
            Home::Closed(_) => Err(closed()),
        }?)
    }

    /// Takes back the draws of a birth that has failed.
    fn withdraw(&mut self) -> Result<()> {
        match &mut self.home {
            Home::Memory(evolution) | Home::Closed(evolution) => evolution.withdraw(),
            Home::Folder(writer) => writer.pause()?,
        }
        Ok(())
    }

    fn save(&mut self, py: Python) -> Result<()> {
        let Home::Folder(writer) = &mut self.home else { return Ok(()) };
        Ok(py.detach(|| writer.save())?)
    }

    fn close(&mut self, py: Python) -> Result<()> {
        let saved = self.save(py);
        self.home = Home::Closed(self.home.evolution().clone().into());
        saved
    }
}
