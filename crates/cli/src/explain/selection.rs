//! `--function`: picks routines by name, with the blocks and helpers that are written inside them.

use super::declarations::is_method_name;
use super::report::{Role, Routine};

const MOST_SUGGESTIONS: usize = 8;
const LEAST_LIKENESS: f64 = 0.75;

/// Keeps what `wanted` names. If that is nothing, the error suggests what might have been meant.
pub fn select(routines: Vec<Routine>, wanted: &str) -> Result<Vec<Routine>, String> {
    let wanted = wanted.split_whitespace().collect::<Vec<_>>().join(" ").replace("- [", "-[").replace("+ [", "+[");
    let is_named = |routine: &Routine| spellings(routine).contains(&wanted);
    let written = |routine: &&Routine| matches!(routine.role, Role::Function | Role::Method | Role::Block);
    let extents: Vec<_> = routines
        .iter()
        .filter(written)
        .filter(|routine| is_named(routine))
        .map(|routine| (routine.start, routine.last_line))
        .collect();
    if !routines.iter().any(is_named) {
        return Err(not_found(&routines, &wanted));
    }
    let is_inside = |routine: &Routine| {
        let can_nest = routine.role.is_helper() || matches!(routine.role, Role::Block | Role::Lambda | Role::Generated);
        let Routine { start: inner, .. } = routine;
        can_nest
            && extents
                .iter()
                .any(|&(start, last)| start.file == inner.file && (start.line..=last).contains(&inner.line))
    };
    Ok(routines.into_iter().filter(|routine| is_named(routine) || is_inside(routine)).collect())
}

/// The ways to name `routine`.
fn spellings(routine: &Routine) -> Vec<String> {
    let name = &routine.name;
    let mut all = vec![name.clone(), routine.symbol.clone()];
    if is_method_name(name) {
        let (sign, rest) = name.split_at(1);
        let (owner, selector) = rest.trim_matches(['[', ']']).split_once(' ').unwrap_or_default();
        for class in [owner, owner.split('(').next().unwrap_or(owner)] {
            all.extend([format!("{sign}[{class} {selector}]"), format!("[{class} {selector}]")]);
        }
        all.extend([selector.into(), selector.trim_end_matches(':').into(), format!("{sign}{selector}")]);
    } else {
        for name in [name, name.split('<').next().unwrap_or(name)] {
            all.push(name.into());
            all.extend(name.match_indices("::").map(|(at, _)| name[at + 2..].into()));
        }
    }
    all
}

fn not_found(routines: &[Routine], wanted: &str) -> String {
    let lower = wanted.to_lowercase();
    let likeness = |spelling: &String| match spelling.to_lowercase() {
        spelling if spelling.contains(&lower) => 1.0,
        spelling => strsim::jaro(&spelling, &lower),
    };
    let nameable = routines.iter().filter(|routine| {
        routine.start.line > 0 && !routine.role.is_helper() && !matches!(routine.role, Role::Block | Role::Lambda)
    });
    let mut ranked: Vec<(f64, &str)> =
        nameable.map(|routine| (spellings(routine).iter().map(likeness).fold(0.0, f64::max), &*routine.name)).collect();
    ranked.sort_by(|one, other| other.0.total_cmp(&one.0).then(one.1.cmp(other.1)));
    ranked.dedup();
    let near = ranked.iter().take_while(|&&(likeness, _)| likeness >= LEAST_LIKENESS).count();
    let (lead, count) = match (near, ranked.len()) {
        (_, 0) => ("The file defines no functions.", 0),
        (0, all) if all > MOST_SUGGESTIONS => ("Among those that it defines are:", all),
        (0, all) => ("It defines:", all),
        (near, _) => ("Did you mean:", near),
    };
    let names = ranked.iter().take(count.min(MOST_SUGGESTIONS)).map(|(_, name)| format!("\n    {name}"));
    format!("no function or method named `{wanted}` was compiled from this file. {lead}{}", names.collect::<String>())
}
