//! Evolution, one birth at a time.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use numpy::{PyArray1, PyArray2};
use pyo3::prelude::*;
use symlife::Error;
use symlife::contest::{Engine, GameSettings, Scheme};
use symlife::evolution::{self, Birth, Breeder, Child, Parameters, Ranked};
use symlife::run::Writer;
use symlife::verbs::EvolveRequest;

use crate::genome::{Cells, Member, member};
use crate::parentage::{Register, Who};
use crate::work::{Call, Result, interruptible, to_python};

/// A birth that is expected to be over this soon runs on the caller's thread, since starting
/// another would cost as much as the birth. Ctrl-C waits for it.
const BRIEF: Duration = Duration::from_millis(50);
/// A child with a longer side than this may take far longer than the birth before it.
const BRIEF_SIDE: u32 = 64;

#[pyfunction]
pub fn parameters(py: Python) -> PyResult<Bound<PyAny>> {
    to_python(py, &Parameters::describe())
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
        self.0.genome.clone().into()
    }
}

#[pyclass(module = "symlife._symlife")]
pub struct Evolution {
    home: Home,
    game: GameSettings,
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
            interruptible(py, engine, None, |engine| home.insert(children, engine))?
        };
        self.last_birth = start.elapsed();
        births.iter().for_each(|birth| self.register.add(birth.id, &birth.genome));
        // A whole that failed its test is followed by the child that stands for its birth.
        births.retain(|birth| birth.operator != Some(symlife::evolution::Operator::FailedFusion));
        let member = |birth: Birth| {
            (birth.id, birth.fitness.expect("a child has a fitness"), Cells::bred_for(birth.genome, &self.game))
        };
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
        let mut child = Child::new(cells.0.genome, operator.parse()?, &parents)?;
        child.replaces = replaces.map(|who| self.register.id(who)).transpose()?;
        (child.seam, child.fitness) = (seam, fitness);
        Ok(child)
    }
}

#[pymethods]
impl Evolution {
    #[new]
    fn new(call: Call, out: Option<PathBuf>, given_fitness: bool) -> Result<Evolution> {
        let (home, engine) = call.run(|request: &EvolveRequest, engine| {
            let mut overrides = request.overrides(engine)?;
            overrides.given_fitness = given_fitness;
            let home = match &out {
                Some(out) => Home::Folder(Writer::open_custom(out, &overrides, engine)?.into()),
                None => Home::Memory(evolution::Evolution::new(overrides.setup()?, engine)?.into()),
            };
            home.evolution().setup().warnings().into_iter().for_each(|warning| engine.monitor().warn(warning));
            Ok(home)
        })?;
        let register = Register::new(home.evolution(), out.and_then(|out| std::path::absolute(out).ok()));
        let game = home.evolution().setup().parameters.game();
        Ok(Evolution { home, game, engine: Mutex::new(engine), last_birth: Duration::MAX, register })
    }

    fn parameters<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.home.evolution().setup().parameters)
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
        self.home.evolution().population().into_iter().map(|one| member(one, &self.game)).collect()
    }

    fn elite(&self) -> Vec<Member> {
        self.home.evolution().elite().into_iter().map(|one| member(one, &self.game)).collect()
    }

    fn select(&mut self) -> Result<Member> {
        Ok(member(self.home.breeder()?.select(), &self.game))
    }

    fn select_mate(&mut self, parent: Who) -> Result<Option<Member>> {
        let parent = self.living(parent)?;
        Ok(self.home.breeder()?.select_mate(&parent).map(|mate| member(mate, &self.game)))
    }

    fn flip(&mut self, genome: &Cells) -> Result<Cells> {
        Ok(self.home.breeder()?.flip(&genome.0.genome).into())
    }

    fn mutate(&mut self, genome: &Cells) -> Result<Cells> {
        Ok(self.home.breeder()?.mutate(&genome.0.genome).into())
    }

    fn crossover(&mut self, a: &Cells, b: &Cells) -> Result<Cells> {
        Ok(self.home.breeder()?.crossover(&a.0.genome, &b.0.genome)?.into())
    }

    fn fusion(&mut self, left: &Cells, right: &Cells) -> Result<(Cells, u32)> {
        let (whole, seam) = self.home.breeder()?.fusion(&left.0.genome, &right.0.genome)?;
        Ok((whole.into(), seam))
    }

    fn fission(&mut self, genome: &Cells) -> Result<Option<Cells>> {
        Ok(self.home.breeder()?.fission(&genome.0.genome).map(Cells::from))
    }

    fn scores<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray2<f64>>> {
        Ok(PyArray2::from_vec2(py, &self.home.evolution().scores()?).expect("the matrix is square"))
    }

    fn fits(&mut self, genome: &Cells) -> Result<bool> {
        Ok(self.home.breeder()?.fits(&genome.0.genome))
    }

    fn below(&mut self, bound: usize) -> Result<usize> {
        Ok(self.home.breeder()?.below(bound))
    }

    fn random<'py>(&mut self, py: Python<'py>, count: u32) -> Result<Bound<'py, PyArray1<f64>>> {
        let mut breeder = self.home.breeder()?;
        Ok(PyArray1::from_iter(py, (0..count).map(|_| breeder.random())))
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
