//! Genomes.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use symlife::evolution::Ranked;
use symlife::naming::NamedGenome;
use symlife::pattern::{Pattern, SourceRule};
use symlife::picture::Picture;
use symlife::{Error, Genome};

use crate::work::{Result, parse};

/// What a Python `Genome` wraps.
#[pyclass(frozen, eq, hash, from_py_object, module = "symlife._symlife")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Cells(pub Genome);

/// An id, a fitness and a genome.
pub type Member = (u64, f64, Cells);

pub fn member(ranked: Ranked) -> Member {
    (ranked.id, ranked.fitness, Cells(ranked.genome))
}

pub fn unwrapped(genomes: Vec<Cells>) -> Vec<Genome> {
    genomes.into_iter().map(|cells| cells.0).collect()
}

#[pymethods]
impl Cells {
    /// One byte a cell, row by row.
    #[new]
    fn new(width: u32, height: u32, cells: &[u8]) -> Result<Cells> {
        if cells.len() as u64 != u64::from(width) * u64::from(height) {
            return Err(Error::Input(format!("{} cells do not fill a box of {width} x {height}", cells.len())).into());
        }
        Ok(Cells(Genome::from_fn(width, height, |x, y| cells[(y * width + x) as usize] != 0)?))
    }

    /// Several, one after the other.
    #[staticmethod]
    fn stack(width: u32, height: u32, cells: &[u8]) -> Result<Vec<Cells>> {
        cells.chunks((width as usize * height as usize).max(1)).map(|cells| Cells::new(width, height, cells)).collect()
    }

    #[staticmethod]
    fn from_rows(rows: Vec<String>) -> Result<Cells> {
        Ok(Cells(Genome::from_rows(&rows)?))
    }

    /// With the rule that the text names.
    #[staticmethod]
    fn parse(py: Python, text: &str) -> Result<(Cells, Option<String>)> {
        let named = py.detach(|| NamedGenome::from_pattern("the text", &Pattern::parse(text, "the text")?))?;
        Ok((Cells(named.genome.clone()), named.rule_name()))
    }

    #[getter]
    fn width(&self) -> u32 {
        self.0.width()
    }

    #[getter]
    fn height(&self) -> u32 {
        self.0.height()
    }

    #[getter]
    fn population(&self) -> u32 {
        self.0.population()
    }

    fn bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        PyByteArray::new_with(py, self.0.area() as usize, |bytes| {
            self.0.cells().for_each(|(x, y)| bytes[(y * self.0.width() + x) as usize] = 1);
            Ok(())
        })
    }

    fn rows(&self) -> Vec<String> {
        self.0.rows()
    }

    fn marked_rows(&self) -> Vec<String> {
        self.0.marked_rows()
    }

    fn partners(&self) -> Vec<Vec<(u32, u32)>> {
        self.0.partners()
    }

    fn trimmed(&self) -> Cells {
        Cells(self.0.trimmed())
    }

    fn padded(&self, width: u32, height: u32) -> Result<Cells> {
        Ok(Cells(self.0.padded(width, height)?))
    }

    fn canonical(&self) -> Cells {
        Cells(self.0.canonical())
    }

    fn similarity(&self, other: &Cells) -> f64 {
        self.0.similarity(&other.0)
    }

    fn to_rle(&self, rule: &str) -> Result<String> {
        Ok(self.0.to_rle_naming(&parse::<SourceRule>(rule)?))
    }

    fn to_svg(&self, title: &str) -> String {
        Picture::of_genome(&self.0).to_svg(title)
    }

    fn to_png(&self) -> Vec<u8> {
        Picture::of_genome(&self.0).to_png()
    }
}
