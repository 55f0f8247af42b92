//! `quayside check`: lists a level's problems.

use std::path::PathBuf;

use anyhow::Result;
use quayside_sim::geom::Rect;
use quayside_sim::network::{Network, Problem, Severity, problems};
use serde_json::{Value, json};

use super::Status;
use super::output::{Format, count};
use crate::files;

/// List a level's problems, each with its place
#[derive(clap::Args)]
#[command(after_help = "Exits with 1 if there is an error; warnings alone pass.

Example:
  quayside check harbour.port.json")]
pub struct Args {
    /// The level to check
    level: PathBuf,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<Status> {
    let level = files::read_level(&args.level)?;
    let problems = problems(&level, &Network::new(&level));
    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    let warnings = problems.len() - errors;
    let file = args.level.display();
    let mut lines: Vec<_> = problems.iter().map(|problem| format!("{file}: {problem}")).collect();
    lines.push(match problems.len() {
        0 => format!("{file}: no problems"),
        _ => format!("{}, {}", count(errors, "error"), count(warnings, "warning")),
    });
    let problems: Value = problems.iter().map(as_json).collect();
    args.format.report(json!({"errors": errors, "warnings": warnings, "problems": problems}), lines.join("\n"))?;
    Ok(Status::failed_if(errors > 0))
}

fn as_json(problem: &Problem) -> Value {
    let place =
        |cells: Rect| json!({"x": cells.min.x, "y": cells.min.y, "width": cells.width(), "height": cells.height()});
    json!({
        "severity": problem.severity.to_string(),
        "place": problem.place.map(place),
        "names": problem.names,
        "message": problem.message,
        "fix": problem.fix,
    })
}
