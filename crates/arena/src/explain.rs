//! A genome's census, roles and lineage, as `web/src/inspector.js` takes them.

use serde_json::{Value, json};
use symlife::ash::{self, CensusSettings};
use symlife::contest::Engine;
use symlife::evolution::Operator;
use symlife::lineage::{Ancestor, Lineage};
use symlife::pattern::Pattern;
use symlife::roles::RoleSettings;
use symlife::{Error, Result, Rule};

use crate::Arena;
use crate::genomes::PageGenome;

/// The rule that the genome comes from, or Life.
fn rule_of(subject: &PageGenome) -> Result<Rule> {
    subject.rule.as_deref().map_or(Ok(Rule::LIFE), str::parse).map_err(Error::Input)
}

pub fn census(_: &Arena, engine: &mut Engine, subject: PageGenome) -> Result<Value> {
    let mut settings = CensusSettings::default();
    settings.rule = rule_of(&subject)?;
    let census = ash::census(&subject.genome()?, &settings, engine.monitor())?;
    let objects = census.objects.iter().map(|object| {
        // The codes of very large objects hold no cells.
        let rows = Pattern::from_apgcode(&object.code).ok().and_then(|pattern| pattern.rows());
        json!({ "code": object.code, "name": object.name, "count": object.count, "rows": rows })
    });
    let unsettled = census.unsettled.map(|cause| cause.to_string());
    Ok(json!({ "unsettled": unsettled, "objects": Vec::from_iter(objects) }))
}

/// The subject's ancestry, if a run of the folder has a record of it. A link may name another folder's run.
fn trace(arena: &Arena, engine: &Engine, subject: &PageGenome) -> Result<Option<Lineage>> {
    let Some((folder, origin)) = arena.folder.as_ref().zip(subject.origin.as_ref()) else { return Ok(None) };
    let rows = subject.genome()?.rows();
    let is_subject = |ancestor: &Ancestor| ancestor.id == origin.id && ancestor.genome.rows() == rows;
    match folder.run(&origin.run).and_then(|run| Lineage::trace(&run, &[origin.id], engine.monitor())) {
        Err(Error::Input(_)) => Ok(None),
        traced => Ok(Some(traced?).filter(|lineage| lineage.ancestors().iter().any(is_subject))),
    }
}

fn is_fusion(ancestor: &&Ancestor) -> bool {
    ancestor.operator.as_ref().is_some_and(Operator::is_fusion)
}

/// The roles of the subject's marked partners, or else of those in its latest fusion.
pub fn roles(arena: &Arena, engine: &mut Engine, subject: PageGenome) -> Result<Value> {
    let lineage = trace(arena, engine, &subject)?;
    let marked = |ancestor: &&Ancestor| ancestor.genome.partners().len() > 1 || ancestor.seam.is_some();
    let (genome, seams, ancestor) = match lineage.iter().flat_map(Lineage::ancestors).rfind(marked) {
        Some(symbiote) if symbiote.genome.has_borders() => (symbiote.genome.clone(), Vec::new(), Some(symbiote.id)),
        Some(fusion) => (fusion.genome.clone(), Vec::from_iter(fusion.seam), Some(fusion.id)),
        None => (subject.genome()?, subject.seams.clone(), None),
    };
    if seams.is_empty() && genome.partners().len() < 2 {
        return Ok(Value::Null);
    }
    let mut settings = RoleSettings::default();
    settings.rule = rule_of(&subject)?;
    let mut answer = json!(symlife::roles::roles(&genome, &seams, &settings, engine.monitor())?);
    answer["rows"] = json!(genome.rows());
    answer["ancestor"] = json!(ancestor.filter(|&id| subject.origin.is_some_and(|origin| origin.id != id)));
    Ok(answer)
}

pub fn lineage(arena: &Arena, engine: &mut Engine, subject: PageGenome) -> Result<Value> {
    let Some(lineage) = trace(arena, engine, &subject)? else {
        return Ok(json!({ "ancestors": 0, "fusions": 0, "milestones": [] }));
    };
    let milestones = lineage.outline().into_iter().map(|milestone| {
        let ancestor = milestone.ancestor;
        let (id, generation, rows) = (ancestor.id, ancestor.generation, ancestor.genome.rows());
        json!({ "id": id, "generation": generation, "made_by": ancestor.origin(), "rows": rows })
    });
    Ok(json!({
        "ancestors": lineage.ancestors().len() - 1,
        "fusions": lineage.ancestors().iter().filter(is_fusion).count(),
        "milestones": Vec::from_iter(milestones),
    }))
}
