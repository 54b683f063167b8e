//! Genomes.

use numpy::ndarray::{Array2, ArrayView2};
use numpy::{IntoPyArray, PyArray2, PyReadonlyArray2, PyReadonlyArray3};
use pyo3::prelude::*;
use symlife::contest::{Engine, GameSettings};
use symlife::evolution::Ranked;
use symlife::naming::{Given, NamedGenome, Names};
use symlife::pattern::{Pattern, SourceRule};
use symlife::picture::Picture;
use symlife::{Error, Genome};

use crate::work::Result;

/// What a Python `Genome` wraps: its cells, with the rule and the scoring of its source.
#[pyclass(frozen, eq, hash, from_py_object, module = "symlife._symlife")]
#[derive(Clone)]
pub struct Cells(pub NamedGenome);

/// An id, a fitness and a genome.
pub type Member = (u64, f64, Cells);

pub fn member(ranked: Ranked, game: &GameSettings) -> Member {
    (ranked.id, ranked.fitness, Cells::bred_for(ranked.genome, game))
}

impl PartialEq for Cells {
    fn eq(&self, other: &Cells) -> bool {
        self.0.genome == other.0.genome
    }
}

impl std::hash::Hash for Cells {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.genome.hash(state);
    }
}

impl From<Genome> for Cells {
    fn from(genome: Genome) -> Cells {
        Cells(genome.into())
    }
}

impl Cells {
    pub fn bred_for(genome: Genome, game: &GameSettings) -> Cells {
        let mut named = NamedGenome::from(genome);
        (named.rule, named.scoring) = (Some(SourceRule::LifeLike(game.rule)), Some(game.scoring));
        Cells(named)
    }

    /// Other cells from the same source.
    fn with(source: &NamedGenome, genome: Genome) -> Cells {
        let mut named = NamedGenome::from(genome);
        (named.rule, named.scoring) = (source.rule.clone(), source.scoring);
        Cells(named)
    }

    fn of_array(cells: ArrayView2<u8>) -> Result<Cells> {
        let [height, width] = [cells.nrows(), cells.ncols()].map(|side| side.try_into().unwrap_or(u32::MAX));
        Ok(Genome::from_fn(width, height, |x, y| cells[[y as usize, x as usize]] != 0)?.into())
    }
}

#[pymethods]
impl Cells {
    #[new]
    fn new(cells: PyReadonlyArray2<u8>) -> Result<Cells> {
        Cells::of_array(cells.as_array())
    }

    #[staticmethod]
    fn stack(cells: PyReadonlyArray3<u8>) -> Result<Vec<Cells>> {
        cells.as_array().outer_iter().map(Cells::of_array).collect()
    }

    #[staticmethod]
    #[pyo3(signature = (rows, rule=None, scoring=None))]
    fn from_rows(rows: Vec<String>, rule: Option<&str>, scoring: Option<&str>) -> Result<Cells> {
        let mut named = NamedGenome::from(Genome::from_rows(&rows)?);
        named.rule = rule.map(str::parse).transpose().map_err(Error::Input)?;
        named.scoring = scoring.map(str::parse).transpose().map_err(Error::Input)?;
        Ok(Cells(named))
    }

    #[staticmethod]
    fn parse(py: Python, text: &str) -> Result<Cells> {
        let named = py.detach(|| NamedGenome::from_pattern("the text", &Pattern::parse(text, "the text")?))?;
        Ok(Cells::with(&named, named.genome.clone()))
    }

    /// The genomes that a name stands for.
    #[staticmethod]
    fn read(py: Python, name: std::path::PathBuf) -> Result<Vec<Cells>> {
        let found = py.detach(|| Names::on(&Engine::default()).genomes(&[Given::Name(name)]))?;
        Ok(found.iter().map(|named| Cells::with(named, named.genome.clone())).collect())
    }

    #[getter]
    fn rule(&self) -> Option<String> {
        self.0.rule_name()
    }

    #[getter]
    fn scoring(&self) -> Option<String> {
        self.0.scoring.map(|scoring| scoring.to_string())
    }

    #[getter]
    fn width(&self) -> u32 {
        self.0.genome.width()
    }

    #[getter]
    fn height(&self) -> u32 {
        self.0.genome.height()
    }

    #[getter]
    fn population(&self) -> u32 {
        self.0.genome.population()
    }

    fn to_numpy<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<u8>> {
        let mut cells = Array2::zeros((self.height() as usize, self.width() as usize));
        self.0.genome.cells().for_each(|(x, y)| cells[[y as usize, x as usize]] = 1);
        cells.into_pyarray(py)
    }

    fn rows(&self) -> Vec<String> {
        self.0.genome.rows()
    }

    fn marked_rows(&self) -> Vec<String> {
        self.0.genome.marked_rows()
    }

    fn partners(&self) -> Vec<Vec<(u32, u32)>> {
        self.0.genome.partners()
    }

    fn trimmed(&self) -> Cells {
        Cells::with(&self.0, self.0.genome.trimmed())
    }

    fn padded(&self, width: u32, height: u32) -> Result<Cells> {
        Ok(Cells::with(&self.0, self.0.genome.padded(width, height)?))
    }

    fn canonical(&self) -> Cells {
        Cells::with(&self.0, self.0.genome.canonical())
    }

    fn similarity(&self, other: &Cells) -> f64 {
        self.0.genome.similarity(&other.0.genome)
    }

    fn to_rle(&self, rule: &str) -> Result<String> {
        Ok(self.0.genome.to_rle_naming(&rule.parse().map_err(Error::Input)?))
    }

    fn to_svg(&self, title: &str) -> String {
        Picture::of_genome(&self.0.genome).to_svg(title)
    }

    fn to_png(&self) -> Vec<u8> {
        Picture::of_genome(&self.0.genome).to_png()
    }
}
