//! `symlife families`.

use symlife::Result;
use symlife::lineage::{Families, Family, Relative, Shift};
use symlife::roles::Partner;
use symlife::text::counted;
use symlife::verbs::{self, FamiliesRequest};

use crate::context::Context;
use crate::output::{self, printable};

pub const HELP: &str = "Examples:
  symlife evolve --out runs/borders --borders --generations 30
  symlife families runs/borders";

pub fn run(request: &FamiliesRequest, context: &Context) -> Result<()> {
    let (found, engine) = context.call(verbs::families, request)?;
    context.print(&found, &engine, describe)
}

type Role = fn(&Partner) -> bool;
const ROLES: [(&str, Role); 3] = [
    ("managers", |partner| partner.manager_2022),
    ("outsiders", |partner| !partner.insider),
    ("soloists", |partner| !partner.ensemblist),
];

fn in_role(relative: &Relative, role: Role) -> usize {
    relative.partners.iter().filter(|partner| role(partner)).count()
}

fn describe(found: &Families) -> String {
    let rows = found.families.iter().map(|Family { run, root, size, partners, most, least, .. }| {
        let [most, least] = [most, least].map(|relative @ Relative { id, children, growth, .. }| {
            let [m, o, s] = ROLES.map(|(_, role)| in_role(relative, role));
            format!("{id}\t{children}\t{growth}\t{m} {o} {s}")
        });
        format!("{root}\t{size}\t{partners}\t{most}\t{least}\t{}", printable(run))
    });
    let [most, least] = ["most", "least"].map(|which| format!("{which} prolific\tchildren\tgrowth\tM O S"));
    let mut lines = vec![output::table(&format!("root\tsize\tpartners\t{most}\t{least}\trun"), rows)];
    let (fertile, childless) = (counted(found.families.len() as u64, "fusion"), found.childless_fusions);
    lines.push(format!(
        "{fertile} founded a family, and {childless} had no child. M, O and S count managers, outsiders and soloists."
    ));
    if found.shifts.is_empty() {
        return lines.join("\n");
    }

    lines.push("\nFamilies by how many partners have a role: 0, 1, 2 and so on".into());
    let widest =
        found.families.iter().flat_map(|family| [&family.most, &family.least]).map(|one| one.partners.len()).max();
    for (name, role) in ROLES {
        for (which, is_most) in [("most", true), ("least", false)] {
            let chosen = found.families.iter().filter(|family| family.partners > 1);
            let counts = chosen.map(|family| in_role(if is_most { &family.most } else { &family.least }, role));
            let tally =
                (0..=widest.unwrap_or(0)).map(|count| format!("{:>5}", counts.clone().filter(|&n| n == count).count()));
            lines.push(format!("{name:<10}{which:<6}{}", String::from_iter(tally)));
        }
    }
    lines.push(String::new());
    lines.extend(found.shifts.iter().map(|Shift { name, most, least, p, .. }| {
        format!("{name:<12} {most} of the most prolific and {least} of the least (Fisher's p = {p:.3})")
    }));
    lines.join("\n")
}
