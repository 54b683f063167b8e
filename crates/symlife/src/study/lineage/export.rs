//! Lineages for other programs: Graphviz, and the ALife data standard's phylogeny table.

use std::fmt::Write;

use super::{Lineage, Milestone};
use crate::formats::text::{csv_field, csv_table};
use crate::model::evolution::Operator;

impl Lineage {
    /// A Graphviz graph of the [`outline`](Self::outline), or of every ancestor if `in_full`.
    /// Dashed edges stand for several births.
    pub fn to_dot(&self, in_full: bool) -> String {
        let mut dot = String::from(
            "digraph lineage {\n  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=Helvetica, fontsize=11];\n  edge [fontname=Helvetica, fontsize=9];\n",
        );
        // An operator's name has no quotes or backslashes, so labels need no escaping.
        for Milestone { ancestor, from } in if in_full { self.in_full() } else { self.outline() } {
            let (id, genome) = (ancestor.id, &ancestor.genome);
            let mut label = format!("{id}: {}\\n{} x {}", ancestor.origin(), genome.width(), genome.height());
            label.extend(ancestor.generation.map(|generation| format!(", generation {generation}")));
            label.extend(ancestor.fitness.map(|fitness| format!("\\nfitness {fitness:.3}")));
            let look = match ancestor.operator {
                Some(Operator::Fusion | Operator::FailedFusion) => ", fillcolor=\"#F5D48F\", peripheries=2",
                Some(Operator::Fission) => ", fillcolor=\"#B5DDF5\"",
                Some(Operator::Founder) => ", fillcolor=\"#E5E5E5\"",
                _ => "",
            };
            let weight = if self.is_subject(id) { ", penwidth=3" } else { "" };
            let _ = writeln!(dot, "  {id} [label=\"{label}\"{look}{weight}];");
            for descent in from {
                let _ = match descent.through.is_empty() {
                    true => writeln!(dot, "  {} -> {id};", descent.id),
                    false => writeln!(dot, "  {} -> {id} [style=dashed, label=\" {descent}\"];", descent.id),
                };
            }
        }
        dot + "}\n"
    }

    /// Every ancestor as CSV in the ALife data standard's phylogeny format. Times are generations.
    /// A [`common_root`](Self::common_root) comes first, with the operator `root`.
    pub fn to_phylogeny_csv(&self) -> String {
        let header =
            "id,ancestor_list,origin_time,destruction_time,operator,mutation,fitness,width,height,live,seam,rle";
        let (header, root) = (Vec::from_iter(header.split(',')), self.common_root());
        let root_record = root.map(|id| {
            let mut record = [&id.to_string(), "[none]", "0", "0", "root"].map(String::from).to_vec();
            record.resize(header.len(), String::new());
            record
        });
        let records = self.ancestors.iter().map(|ancestor| {
            let mut parents: Vec<_> = ancestor.parents.iter().map(u64::to_string).collect();
            parents.dedup();
            parents.extend(root.filter(|_| parents.is_empty()).map(|id| id.to_string()));
            let genome = &ancestor.genome;
            vec![
                ancestor.id.to_string(),
                if parents.is_empty() { "[none]".into() } else { format!("[{}]", parents.join(",")) },
                csv_field(ancestor.generation),
                ancestor.replaced_in.map_or("inf".into(), |generation| generation.to_string()),
                csv_field(ancestor.operator.as_ref()),
                csv_field(ancestor.mutation.as_ref()),
                csv_field(ancestor.fitness),
                genome.width().to_string(),
                genome.height().to_string(),
                genome.population().to_string(),
                csv_field(ancestor.seam),
                genome.to_rle_body(),
            ]
        });
        csv_table(&header, root_record.into_iter().chain(records))
    }
}
