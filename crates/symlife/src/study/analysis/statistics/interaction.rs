//! Whether the effect of one factor depends on the level of another.
//!
//! Both tests fit the cells' means as a row's effect plus a column's, and judge what is left over. Each takes a whole
//! grid, row by row.

use super::{Estimate, GroupTest, ROUNDING, summaries};

/// The weighted squares that the fit leaves, and each cell's leverage in it.
fn additive_fit(means: &[f64], weights: &[f64], columns: usize) -> (f64, Vec<f64>) {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let weighted = |value: &dyn Fn(usize) -> f64| {
        Vec::from_iter(weights.iter().enumerate().map(|(cell, weight)| value(cell) * weight.sqrt()))
    };
    let apart_from = |basis: &[Vec<f64>], mut vector: Vec<f64>| {
        for unit in basis {
            let along = dot(unit, &vector);
            vector.iter_mut().zip(unit).for_each(|(value, unit)| *value -= along * unit);
        }
        vector
    };
    let rows = (0..means.len() / columns).map(|row| weighted(&|cell| f64::from(cell / columns == row)));
    // The rows together already span the first column.
    let effects = rows.chain((1..columns).map(|column| weighted(&|cell| f64::from(cell % columns == column))));
    let mut basis = Vec::new();
    for effect in effects {
        let effect = apart_from(&basis, effect);
        let length = dot(&effect, &effect).sqrt();
        basis.push(effect.into_iter().map(|value| value / length).collect());
    }
    let whole = weighted(&|cell| means[cell]);
    let left = apart_from(&basis, whole.clone());
    let squares = Some(dot(&left, &left)).filter(|&squares| squares > ROUNDING * ROUNDING * dot(&whole, &whole));
    let leverage = |cell: usize| basis.iter().map(|unit| unit[cell] * unit[cell]).sum();
    (squares.unwrap_or(0.0), (0..means.len()).map(leverage).collect())
}

fn freedom(cells: usize, columns: usize) -> f64 {
    ((cells / columns - 1) * (columns - 1)) as f64
}

/// The Welch–James test (Johansen, 1980), which lets the cells' spreads differ. Every mean must be uncertain.
pub(crate) fn welch_interaction(cells: &[Estimate], columns: usize) -> Option<GroupTest> {
    cells.iter().all(|cell| cell.variance > 0.0).then_some(())?;
    let (means, weights): (Vec<_>, Vec<_>) = cells.iter().map(|cell| (cell.value, 1.0 / cell.variance)).unzip();
    let ((squares, leverages), between) = (additive_fit(&means, &weights, columns), freedom(cells.len(), columns));
    let doubt: f64 = cells.iter().zip(leverages).map(|(cell, leverage)| (1.0 - leverage).powi(2) / cell.freedom).sum();
    let f = squares / (between + 2.0 * doubt - 6.0 * doubt / (between + 2.0));
    GroupTest::of_f(f, between, between * (between + 2.0) / (3.0 * doubt))
}

/// The interaction of the usual two-way analysis of variance, which takes all cells to have one spread.
pub(crate) fn pooled_interaction(cells: &[Vec<f64>], columns: usize) -> Option<GroupTest> {
    let cells = summaries(cells)?;
    let (means, counts): (Vec<_>, Vec<_>) = cells.iter().map(|cell| (cell.mean, cell.count as f64)).unzip();
    let (between, within) = (freedom(cells.len(), columns), counts.iter().sum::<f64>() - cells.len() as f64);
    let error = cells.iter().filter_map(|cell| cell.squares()).sum::<f64>() / within;
    GroupTest::of_f(additive_fit(&means, &counts, columns).0 / between / error, between, within)
}
