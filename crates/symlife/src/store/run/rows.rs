//! The rows of the three tables, as text.

use std::fmt::{self, Debug, Display, Write};

use csv::StringRecord;
use serde::Deserialize;

use crate::Genome;
use crate::model::evolution::{Birth, Evolution, GenerationSummary, Ranked};

/// A field that is empty when unknown.
struct Field<'a, T>(&'a Option<T>);

impl<T: Display> Display for Field<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.as_ref().map_or(Ok(()), |value| value.fmt(f))
    }
}

/// Floats use this form, since it keeps the point in 25.0: a column's type then never depends on the run.
impl<T: Debug> Debug for Field<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.as_ref().map_or(Ok(()), |value| value.fmt(f))
    }
}

pub(super) fn write_birth(text: &mut String, birth: &Birth) {
    let genome = &birth.genome;
    let _ = writeln!(
        text,
        "{},{},{},{},{},{},{},{},{:?},{:?},{:?},{},{},{},{},{}",
        birth.id,
        Field(&birth.generation),
        Field(&birth.drawn),
        Field(&birth.operator),
        Field(&birth.mutation),
        Field(&birth.parent_a),
        Field(&birth.parent_b),
        Field(&birth.replaced),
        Field(&birth.fitness),
        Field(&birth.fitness_a),
        Field(&birth.fitness_b),
        genome.width(),
        genome.height(),
        genome.population(),
        Field(&birth.seam),
        genome.to_rle_body(),
    );
}

/// The text of each table, in the order of [`Table::ALL`](super::table::Table::ALL).
type Texts<'a> = [&'a mut String; 3];

pub(super) fn write_generation([_, elites, summaries]: Texts, elite: &[Ranked], summary: &GenerationSummary) {
    let GenerationSummary { generation, area, density, diversity, similarity } = summary;
    for (rank, Ranked { id, fitness, .. }) in elite.iter().enumerate() {
        let _ = writeln!(elites, "{generation},{rank},{id},{fitness:?}");
    }
    let _ = writeln!(summaries, "{generation},{area:?},{density:?},{:?},{:?}", Field(diversity), Field(similarity));
}

/// Writes an evolution's latest births. If they have taken it beyond generation `before`, it writes and gives the new
/// elite with its summary.
pub(super) fn record(
    texts: Texts,
    evolution: &Evolution,
    before: Option<u32>,
    births: &[Birth],
) -> Option<(Vec<Ranked>, GenerationSummary)> {
    births.iter().for_each(|birth| write_birth(texts[0], birth));
    let ended = (evolution.generation() > before).then(|| (evolution.elite(), evolution.summary()));
    ended.inspect(|(elite, summary)| write_generation(texts, elite, summary))
}

#[derive(Deserialize)]
struct BirthRow<'a> {
    id: u64,
    generation: Option<u32>,
    drawn: Option<&'a str>,
    operator: Option<&'a str>,
    mutation: Option<&'a str>,
    parent_a: Option<u64>,
    parent_b: Option<u64>,
    replaced: Option<u64>,
    fitness: Option<f64>,
    fitness_a: Option<f64>,
    fitness_b: Option<f64>,
    width: u32,
    height: u32,
    live: u32,
    seam: Option<u32>,
    rle: &'a str,
}

pub(super) fn read_birth(row: &StringRecord, header: &StringRecord) -> Option<Birth> {
    let row: BirthRow = row.deserialize(Some(header)).ok()?;
    let BirthRow { id, generation, parent_a, parent_b, replaced, fitness, fitness_a, fitness_b, seam, .. } = row;
    let named = |name: Option<&str>| name.map(str::parse).transpose().ok();
    let genome = Genome::from_rle_body(row.width, row.height, row.rle).ok()?;
    (genome.population() == row.live).then_some(Birth {
        id,
        generation,
        drawn: named(row.drawn)?,
        operator: named(row.operator)?,
        mutation: named(row.mutation)?,
        parent_a,
        parent_b,
        replaced,
        fitness,
        fitness_a,
        fitness_b,
        seam,
        genome,
    })
}

/// A row of `elite.csv`, whose generation and rank follow from its place.
#[derive(Deserialize)]
pub(super) struct Member {
    pub id: u64,
    pub fitness: f64,
}

/// A row whose fields are those of its type.
pub(super) fn read<T: for<'a> Deserialize<'a>>(row: &StringRecord, header: &StringRecord) -> Option<T> {
    row.deserialize(Some(header)).ok()
}
