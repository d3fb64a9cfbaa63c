//! What each search costs at each distance.

use anyhow::Result;
use indicatif::HumanCount;
use tilebase::{Algorithm, Comparison, Cost, Search};

use crate::{output::Output, output::encoder::Value, output::text};

pub const COLUMNS: &str = "algorithm,heuristic,weight,distance,boards,optimal,\
    mean_length,mean_expanded,mean_generated,branching_factor,solved";

pub fn write(comparison: &Comparison, output: &mut Output) -> Result<()> {
    if output.is_text() { as_text(comparison, output) } else { as_rows(comparison, output) }
}

fn as_rows(comparison: &Comparison, output: &mut Output) -> Result<()> {
    comparison.costs().try_for_each(|(search, distance, cost)| {
        let searched = search.algorithm != Algorithm::Oracle;
        output.row(&[
            Value::Shown(&search.algorithm),
            Value::shown(search.algorithm.is_informed().then_some(&search.heuristic)),
            Value::real(search.algorithm.is_weighted().then_some(search.weight)),
            distance.into(),
            Value::Number(cost.boards),
            distance.map(|_| cost.optimal).into(),
            Value::real(cost.mean_length()),
            Value::real(searched.then(|| cost.mean_expanded())),
            Value::real(searched.then(|| cost.mean_generated())),
            Value::real(cost.branching_factor()),
            Value::Number(cost.solved),
        ])
    })
}

/// One board gives one table of the searches; more give a table by distance for each search.
fn as_text(comparison: &Comparison, output: &mut Output) -> Result<()> {
    let costs: Vec<_> = comparison.costs().collect();
    let by_search: Vec<_> = costs.chunk_by(|a, b| std::ptr::eq(a.0, b.0)).collect();
    let known = |distance: Option<u32>| distance.map_or("unknown".into(), |it| it.to_string());
    let work = |cost: &Cost| {
        let [expanded, generated] = [cost.mean_expanded(), cost.mean_generated()]
            .map(|mean| HumanCount(mean.round() as u64).to_string());
        [expanded, generated, cost.branching_factor().map_or(String::new(), |b| format!("{b:.2}"))]
    };
    if by_search.iter().all(|costs| costs.len() == 1 && costs[0].2.boards == 1) {
        let Some(distance) = costs.iter().map(|cost| cost.1).max() else { return Ok(()) };
        let row = |&(search, _, cost): &(&Search, _, &Cost)| {
            let length = cost.mean_length().map(|length| HumanCount(length as u64).to_string());
            let first = [search.to_string(), length.unwrap_or("limit".into())];
            [&first[..], &work(cost), &[text::time(cost.time)]].concat()
        };
        let headings = ["search", "length", "expanded", "generated", "branching", "time"];
        let table = text::table(&headings, costs.iter().map(row), 1, output.width());
        return output.line(format_args!("{table}\n\noptimal is {}", known(distance)));
    }
    let row = |&(_, distance, cost): &(&Search, _, &Cost)| {
        let [boards, optimal] = [cost.boards, cost.optimal].map(|all| HumanCount(all).to_string());
        let length = cost.mean_length().map_or("limit".into(), |length| format!("{length:.1}"));
        [&[known(distance), boards, optimal, length][..], &work(cost)].concat()
    };
    let headings =
        ["distance", "boards", "optimal", "length", "expanded", "generated", "branching"];
    for costs in by_search {
        let table = text::table(&headings, costs.iter().map(row), 0, output.width());
        output.line(format_args!("{}\n{table}\n", costs[0].0))?;
    }
    output.line("Lengths and nodes are means over the boards.")
}
