//! A genome's census, roles and lineage, as `web/src/inspector.js` takes them.

use serde_json::{Value, json};
use symlife::contest::Engine;
use symlife::evolution::Operator;
use symlife::lineage::{Ancestor, Lineage};
use symlife::naming::Given;
use symlife::pattern::Pattern;
use symlife::verbs::{self, CensusRequest, LineageRequest, RolesRequest};
use symlife::{Error, Result};

use crate::Arena;
use crate::genomes::PageGenome;

pub fn census(_: &Arena, engine: &mut Engine, subject: PageGenome) -> Result<Value> {
    let mut request = CensusRequest::default();
    request.genome = subject.given()?;
    let census = verbs::census(&request, engine)?;
    let objects = census.objects.iter().map(|object| {
        // The codes of very large objects hold no cells.
        let rows = Pattern::from_apgcode(&object.code).ok().and_then(|pattern| pattern.rows());
        json!({ "code": object.code, "name": object.name, "count": object.count, "rows": rows })
    });
    let unsettled = census.unsettled.map(|cause| cause.to_string());
    Ok(json!({ "unsettled": unsettled, "objects": Vec::from_iter(objects) }))
}

/// The subject's ancestry, if a run of the folder has a record of it. A link may name another folder's run.
fn trace(arena: &Arena, engine: &mut Engine, subject: &PageGenome) -> Result<Option<Lineage>> {
    let Some((folder, origin)) = arena.folder.as_ref().zip(subject.origin.as_ref()) else { return Ok(None) };
    let rows = subject.genome()?.rows();
    let is_subject = |ancestor: &Ancestor| ancestor.id == origin.id && ancestor.genome.rows() == rows;
    let traced = folder.run(&origin.run).and_then(|run| {
        let mut request = LineageRequest::default();
        (request.individual, request.ids) = (run.path().into(), Some(vec![origin.id]));
        verbs::lineage(&request, engine)
    });
    match traced {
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
    let mut request = RolesRequest::default();
    (request.genome, request.seams) = (Given::Genome(genome.clone().into()), seams);
    request.rule = subject.rule.as_deref().map(str::parse).transpose().map_err(Error::Input)?;
    let mut answer = json!(verbs::roles(&request, engine)?);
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
