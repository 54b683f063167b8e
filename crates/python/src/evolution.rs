//! Evolution, one birth at a time.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use numpy::{PyArray1, PyArray2};
use pyo3::prelude::*;
use symlife::Error;
use symlife::contest::{Engine, GameSettings, Scheme};
use symlife::evolution::{self, Birth, Breeder, Child, Labels, Parameters, Ranked};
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

    fn rate(&mut self, fitness: &[f64]) -> symlife::Result<Vec<Birth>> {
        match self {
            Home::Memory(evolution) => evolution.rate(fitness),
            Home::Folder(writer) => writer.rate(fitness),
            Home::Closed(_) => Err(closed()),
        }
    }
}

/// A child's genome and what bred it, if the model did. Then, where they are given, its parents, operator and seam,
/// whom it replaces, and its fitness.
#[derive(FromPyObject)]
pub struct Newborn(Cells, Option<Py<Bred>>, Option<Vec<Who>>, Option<String>, Option<u32>, Option<Who>, Option<f64>);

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

    #[getter]
    fn operator(&self) -> &str {
        self.0.operator.name()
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
        let births = if self.last_birth < BRIEF && is_like_the_last {
            py.detach(|| home.insert(children, engine))?
        } else {
            interruptible(py, engine, None, |engine| home.insert(children, engine))?
        };
        self.last_birth = start.elapsed();
        Ok(self.enrol(births))
    }

    fn enrol(&mut self, mut births: Vec<Birth>) -> Vec<Member> {
        births.iter().for_each(|birth| self.register.add(birth.id, &birth.genome));
        // A whole that failed its test is followed by the child that stands for its birth.
        births.retain(|birth| birth.operator != Some(symlife::evolution::Operator::FailedFusion));
        let member = |birth: Birth| {
            (birth.id, birth.fitness.expect("a child has a fitness"), Cells::bred_for(birth.genome, &self.game))
        };
        births.into_iter().map(member).collect()
    }

    fn living(&mut self, who: Who) -> Result<Ranked> {
        let id = self.register.id(who)?;
        let refusal = || Error::Input(format!("individual {id} is not in the population"));
        Ok(self.home.evolution().individual(id).ok_or_else(refusal)?)
    }

    fn child(&mut self, newborn: Newborn) -> symlife::Result<Child> {
        let Newborn(cells, bred, parents, operator, seam, replaces, fitness) = newborn;
        let mut child = match bred {
            Some(bred) => bred.get().0.clone().with_genome(cells.0.genome),
            None => Child::new(cells.0.genome, "custom".parse()?, &[])?,
        };
        let given = parents.map(|parents| parents.into_iter().map(|parent| self.register.id(parent)).collect());
        let parents: Vec<u64> = given.unwrap_or(Ok(child.parent_a.into_iter().chain(child.parent_b).collect()))?;
        let operator = operator.map_or(Ok(child.operator.clone()), |name| name.parse())?;
        let named = Child::new(child.genome.clone(), operator, &parents)?;
        // What else the model knows of its origin holds only while that is the same.
        if (&named.operator, named.parent_a, named.parent_b) != (&child.operator, child.parent_a, child.parent_b) {
            child = named;
        }
        child.replaces = replaces.map(|who| self.register.id(who)).transpose()?;
        (child.seam, child.fitness) = (seam.or(child.seam), fitness);
        Ok(child)
    }
}

#[pymethods]
impl Evolution {
    /// `rating` says whether the caller gives the fitness, and whether it adjusts it.
    #[new]
    fn new(call: Call, out: Option<PathBuf>, rating: (bool, bool), labels: &Bound<PyAny>) -> Result<Evolution> {
        let labels: Labels = pythonize::depythonize(labels).map_err(PyErr::from)?;
        let (home, engine) = call.run(|request: &EvolveRequest, engine| {
            let mut overrides = request.overrides(engine)?;
            (overrides.given_fitness, overrides.adjusted_fitness) = rating;
            overrides.labels.extend(labels.clone());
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

    fn labels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.home.evolution().setup().labels)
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

    /// A child by the run's layer, with its parents.
    fn breed(&mut self, parent: Option<Who>) -> Result<(Bred, Vec<Member>)> {
        let parent = match parent {
            Some(who) => self.living(who)?,
            None => self.home.breeder()?.select(),
        };
        let child = self.home.breeder()?.breed(&parent);
        let parents =
            [child.parent_a, child.parent_b].into_iter().filter_map(|id| self.home.evolution().individual(id?));
        Ok((Bred(child), parents.map(|parent| member(parent, &self.game)).collect()))
    }

    fn points<'py>(&self, py: Python<'py>) -> (Vec<Cells>, Bound<'py, PyArray1<f64>>) {
        let (genomes, points) = self.home.evolution().points();
        let cells = genomes.into_iter().map(|genome| Cells::bred_for(genome, &self.game));
        (cells.collect(), PyArray1::from_vec(py, points))
    }

    fn rate(&mut self, fitness: Vec<f64>) -> Result<Vec<Member>> {
        let births = self.home.rate(&fitness)?;
        Ok(self.enrol(births))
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
