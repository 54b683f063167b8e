//! Whole runs, and evolution one birth at a time.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use symlife::Error;
use symlife::contest::Engine;
use symlife::evolution::{self, Birth, Breeder, Child, Overrides, Parameters, Ranked};
use symlife::run::Writer;

use crate::games::Assignments;
use crate::genome::{Cells, Member, member, unwrapped};
use crate::work::{Hardware, Result, interruptible, json, report_share, watched};

/// A birth that is expected to be over this soon runs on the caller's thread, since starting
/// another would cost as much as the birth. Ctrl-C waits for it.
const BRIEF: Duration = Duration::from_millis(50);
/// A child with a longer side than this may take far longer than the birth before it.
const BRIEF_SIDE: u32 = 64;

/// The arguments `config`, the parameters, `from_` and `against`.
#[derive(FromPyObject)]
pub struct Request(Option<PathBuf>, Assignments, Vec<Cells>, Vec<Cells>);

impl Request {
    fn overrides(self, py: Python) -> Result<Overrides> {
        let mut notes = Vec::new();
        let read = |path| Overrides::read_noting(path, &mut notes);
        let mut overrides = self.0.as_deref().map(read).transpose()?.unwrap_or_default();
        warn(py, notes)?;
        let mut arguments = Overrides::default();
        self.1.iter().try_for_each(|(name, value)| arguments.set(name, value))?;
        (arguments.from, arguments.against) = (unwrapped(self.2), unwrapped(self.3));
        overrides.merge(arguments);
        Ok(overrides)
    }
}

#[pyfunction]
pub fn parameters() -> String {
    json(&Parameters::describe())
}

fn warn(py: Python, messages: Vec<String>) -> PyResult<()> {
    let warn = |message| py.import("warnings")?.call_method1("warn", (message, py.None(), 2)).map(drop);
    messages.into_iter().try_for_each(warn)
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
    let overrides = request.overrides(py)?;
    let writer = py.detach(|| Writer::open(&out, &overrides))?;
    warn(py, writer.evolution().setup().warnings())?;
    let (earlier, total) = (writer.evolution().games(), writer.evolution().setup().total_games());
    let monitor = engine.monitor().clone();
    let tick = |py: Python| report_share(py, &progress, (earlier + monitor.games()) as f64 / total as f64);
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

    fn insert(&mut self, child: Child, engine: &mut Engine) -> symlife::Result<Birth> {
        match self {
            Home::Memory(evolution) => evolution.insert(child, engine),
            Home::Folder(writer) => writer.insert(child, engine),
            Home::Closed(_) => Err(closed()),
        }
    }
}

fn closed() -> Error {
    Error::Input("the evolution is closed: make another with the same folder to go on".into())
}

#[pyclass(module = "symlife._symlife")]
pub struct Evolution {
    home: Home,
    /// Never contended. A Python class has to be `Sync`, which an engine need not be.
    engine: Mutex<Engine>,
    last_birth: Duration,
}

impl Evolution {
    fn give_birth(&mut self, py: Python, child: Child) -> Result<Member> {
        let (home, start) = (&mut self.home, Instant::now());
        let engine = self.engine.get_mut().expect("the mutex is never locked");
        let birth = if self.last_birth < BRIEF && child.genome.width().max(child.genome.height()) <= BRIEF_SIDE {
            py.detach(|| home.insert(child, engine))?
        } else {
            interruptible(py, engine, |engine| home.insert(child, engine))?
        };
        self.last_birth = start.elapsed();
        Ok((birth.id, birth.fitness.expect("a child has played"), Cells(birth.genome)))
    }

    fn living(&self, id: u64) -> Result<Ranked> {
        let refusal = || Error::Input(format!("individual {id} is not in the population"));
        Ok(self.home.evolution().individual(id).ok_or_else(refusal)?)
    }
}

#[pymethods]
impl Evolution {
    #[new]
    fn new(py: Python, out: Option<PathBuf>, request: Request, hardware: Hardware) -> Result<Evolution> {
        let (overrides, mut engine) = (request.overrides(py)?, hardware.engine()?);
        let home = interruptible(py, &mut engine, |engine| match out {
            Some(out) => Ok(Home::Folder(Writer::open_custom(out, &overrides, engine)?.into())),
            None => Ok(Home::Memory(evolution::Evolution::new(overrides.setup()?, engine)?.into())),
        })?;
        warn(py, home.evolution().setup().warnings())?;
        Ok(Evolution { home, engine: Mutex::new(engine), last_birth: Duration::MAX })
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
    fn generation(&self) -> u32 {
        self.home.evolution().generation().unwrap_or(0)
    }

    #[getter]
    fn finished(&self) -> bool {
        self.generation() >= self.home.evolution().setup().parameters.num_generations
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

    fn select_mate(&mut self, parent: u64) -> Result<Option<Member>> {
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

    fn insert(
        &mut self,
        py: Python,
        genome: &Cells,
        parents: Vec<u64>,
        operator: &str,
        seam: Option<u32>,
    ) -> Result<Member> {
        let mut child = Child::new(genome.0.clone(), operator.parse()?, &parents)?;
        child.seam = seam;
        self.give_birth(py, child)
    }

    fn step(&mut self, py: Python, parent: Option<u64>) -> Result<Member> {
        let parent = match parent {
            Some(id) => self.living(id)?,
            None => self.home.breeder()?.select(),
        };
        let child = self.home.breeder()?.breed(&parent);
        self.give_birth(py, child)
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
