//! What entrants are called in public.

use std::collections::HashMap;

use crate::store::naming::NamedGenome;

/// An entrant's title and author.
#[derive(Clone, Debug)]
pub struct Billing {
    pub title: String,
    pub author: Option<String>,
}

impl Billing {
    /// Entrants that share a title are told apart by the end of their names, or else by a number.
    pub fn of_all(entrants: &[NamedGenome]) -> Vec<Billing> {
        let mut titles = Vec::from_iter(entrants.iter().map(NamedGenome::title));
        for twins in twins(&titles) {
            let paths =
                Vec::from_iter(twins.iter().map(|&twin| Vec::from_iter(entrants[twin].name.split(['/', '\\']))));
            let is_shared =
                |&depth: &usize| paths.iter().all(|path| depth + 1 < path.len() && path[depth] == paths[0][depth]);
            let shared = (0..).take_while(is_shared).count();
            for (&twin, path) in twins.iter().zip(&paths) {
                // The folders that follow the shared ones may be somebody's own, so only the first is shown.
                let mark = path[shared];
                if mark != titles[twin] && !mark.is_empty() {
                    titles[twin] += &format!(" ({mark})");
                }
            }
        }
        for twins in twins(&titles) {
            (1..).zip(twins).for_each(|(number, twin)| titles[twin] += &format!(" #{number}"));
        }
        let billing = |(title, named): (_, &NamedGenome)| Billing { title, author: named.credit.author.clone() };
        titles.into_iter().zip(entrants).map(billing).collect()
    }
}

/// Such as `Acorn, by Charles Corderman`.
impl std::fmt::Display for Billing {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.title.fmt(f)?;
        self.author.iter().try_for_each(|author| write!(f, ", by {author}"))
    }
}

/// The indices of each title that occurs more than once.
fn twins(titles: &[String]) -> Vec<Vec<usize>> {
    let mut all = HashMap::<_, Vec<_>>::new();
    titles.iter().enumerate().for_each(|(index, title)| all.entry(title).or_default().push(index));
    all.into_values().filter(|indices| indices.len() > 1).collect()
}
