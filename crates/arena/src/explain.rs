//! A genome's census, roles and lineage, as `web/src/inspector.js` takes them.

use serde_json::{Value, json};
use symlife::contest::Engine;
use symlife::evolution::Operator;
use symlife::lineage::{Ancestor, Lineage};
use symlife::naming::Given;
use symlife::pattern::Pattern;
use symlife::roles::Partner;
use symlife::verbs::{self, CensusRequest, RolesRequest};
use symlife::{Error, Genome, Result};

use crate::Arena;
use crate::genomes::PageGenome;

pub fn census(_: &Arena, engine: &mut Engine, subject: PageGenome) -> Result<Value> {
    let mut request = CensusRequest::default();
    request.genome = Given::Genome(subject.named()?);
    let census = verbs::census(&request, engine)?;
    let objects = census.objects.iter().map(|object| {
        // The codes of very large objects hold no cells.
        let rows = Pattern::from_apgcode(&object.code).ok().and_then(|pattern| pattern.rows());
        json!({ "code": object.code, "name": object.name, "count": object.count, "rows": rows })
    });
    let unsettled = census.unsettled.map(|cause| cause.to_string());
    Ok(json!({ "unsettled": unsettled, "objects": Vec::from_iter(objects) }))
}

/// The subject's ancestry, if one of the arena's runs has a record of it. A link may name somebody else's run.
fn trace(arena: &Arena, engine: &mut Engine, subject: &PageGenome) -> Result<Option<Lineage>> {
    let Some(origin) = &subject.origin else { return Ok(None) };
    let (rows, mut lineage) = (subject.genome()?.rows(), None);
    let is_subject = |ancestor: &Ancestor| ancestor.id == origin.id && ancestor.genome.rows() == rows;
    let traced = arena.runs.read(&origin.run, &mut |run| {
        lineage = Some(run.lineage(origin.id, engine.monitor())?);
        Ok(Value::Null)
    });
    match traced {
        Err(Error::Input(_)) => Ok(None),
        traced => traced.map(|_| lineage.filter(|lineage| lineage.ancestors().iter().any(is_subject))),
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
        Some(fusion) => (fusion.genome.clone(), Vec::from_iter(fusion.seam), Some(fusion.id)),
        None => (subject.genome()?, subject.seams.clone(), None),
    };
    // Borders mark their own partners.
    let seams = if genome.has_borders() { Vec::new() } else { seams };
    if seams.is_empty() && genome.partners().len() < 2 {
        return Ok(Value::Null);
    }
    let mut request = RolesRequest::default();
    (request.genome, request.seams) = (Given::Genome(genome.clone().into()), seams);
    request.rule = subject.rule.as_deref().map(str::parse).transpose().map_err(Error::Input)?;
    let roles = verbs::roles(&request, engine)?;
    let (mut answer, bordered) = (json!(roles), genome.has_borders().then(|| genome.partners()));
    for (index, &Partner { left, top, width, height, .. }) in roles.partners.iter().enumerate() {
        // Borders need not be straight, so a partner's box may hold cells of another.
        let is_own = |cell| bordered.as_ref().is_none_or(|partners| partners[index].contains(&cell));
        let alone =
            Genome::from_fn(width, height, |x, y| genome.is_live(left + x, top + y) && is_own((left + x, top + y)))?;
        answer["partners"][index]["rows"] = json!(alone.rows());
    }
    answer["ancestor"] = json!(ancestor.filter(|&id| subject.origin.is_some_and(|origin| origin.id != id)));
    Ok(answer)
}

pub fn lineage(arena: &Arena, engine: &mut Engine, subject: PageGenome) -> Result<Value> {
    let Some(lineage) = trace(arena, engine, &subject)? else {
        return Ok(json!({ "ancestors": 0, "fusions": 0, "milestones": [] }));
    };
    let milestones = lineage.outline().into_iter().map(|milestone| {
        let ancestor = milestone.ancestor;
        let (id, generation, rows) = (ancestor.id, ancestor.generation, ancestor.genome.marked_rows());
        json!({ "id": id, "generation": generation, "made_by": ancestor.origin(), "rows": rows })
    });
    Ok(json!({
        "ancestors": lineage.ancestors().len() - 1,
        "fusions": lineage.ancestors().iter().filter(is_fusion).count(),
        "milestones": Vec::from_iter(milestones),
    }))
}
