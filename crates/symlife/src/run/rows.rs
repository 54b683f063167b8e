//! The rows of the three tables, as text.

use std::fmt::{self, Debug, Display, Write};
use std::str::FromStr;

use crate::Genome;
use crate::evolution::{Birth, Ranked, Summary};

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

pub(super) fn write_elite(text: &mut String, generation: u32, elite: &[Ranked]) {
    for (rank, Ranked { id, fitness, .. }) in elite.iter().enumerate() {
        let _ = writeln!(text, "{generation},{rank},{id},{fitness:?}");
    }
}

pub(super) fn write_summary(text: &mut String, summary: &Summary) {
    let Summary { generation, area, density, diversity, similarity } = summary;
    let _ = writeln!(text, "{generation},{area:?},{density:?},{:?},{:?}", Field(diversity), Field(similarity));
}

/// Each method gives `None` for a field that is missing or malformed.
struct Fields<'a>(std::str::Split<'a, char>);

impl Fields<'_> {
    fn required<T: FromStr>(&mut self) -> Option<T> {
        self.optional()?
    }

    fn optional<T: FromStr>(&mut self) -> Option<Option<T>> {
        match self.0.next()? {
            "" => Some(None),
            field => field.parse().ok().map(Some),
        }
    }
}

pub(super) fn read_birth(row: &str) -> Option<Birth> {
    let mut fields = Fields(row.split(','));
    let (id, generation) = (fields.required()?, fields.optional()?);
    let (drawn, operator, mutation) = (fields.optional()?, fields.optional()?, fields.optional()?);
    let (parent_a, parent_b, replaced) = (fields.optional()?, fields.optional()?, fields.optional()?);
    let (fitness, fitness_a, fitness_b) = (fields.optional()?, fields.optional()?, fields.optional()?);
    let (width, height, live) = (fields.required()?, fields.required()?, fields.required::<u32>()?);
    let seam = fields.optional()?;
    let genome =
        Genome::from_rle_body(width, height, fields.0.next()?).ok().filter(|genome| genome.population() == live)?;
    Some(Birth {
        id,
        generation,
        drawn,
        operator,
        mutation,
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

/// The id and the fitness.
pub(super) fn read_elite(row: &str) -> Option<(u64, f64)> {
    let mut fields = Fields(row.split(','));
    fields.0.nth(1)?;
    Some((fields.required()?, fields.required()?))
}

pub(super) fn read_summary(row: &str) -> Option<Summary> {
    let mut fields = Fields(row.split(','));
    Some(Summary {
        generation: fields.required()?,
        area: fields.required()?,
        density: fields.required()?,
        diversity: fields.optional()?,
        similarity: fields.optional()?,
    })
}
