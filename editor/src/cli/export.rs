//! `quayside export`: a level and its traffic, for other simulators.

use std::path::PathBuf;

use anyhow::Context;
use quayside_sim::units::Tick;
use quayside_sim::world::World;
use serde_json::json;

use super::{Status, output};
use crate::exchange::sumo;
use crate::files;

const EXAMPLES: &str = "\
Example:
  quayside export sumo grid.port.json --for 15m -o grid && cd grid
  netconvert -n net.nod.xml -e net.edg.xml -x net.con.xml --no-turnarounds -o net.xml
  sumo -n net.xml -r trips.rou.xml";

/// Write a level for another simulator
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    format: Format,
}

#[derive(clap::Subcommand)]
enum Format {
    Sumo(SumoArgs),
}

/// The roads, and the truck trips of a run, as SUMO's plain XML
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
struct SumoArgs {
    level: PathBuf,
    /// How long a run to take the trips from
    #[arg(long = "for", value_name = "TIME", default_value = "1h")]
    length: Tick,
    /// The seed of that run
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The folder to write the four files in
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    format: output::Format,
}

pub fn run(Args { format: Format::Sumo(args) }: Args) -> anyhow::Result<Status> {
    let mut world = World::new(files::read_level(&args.level)?, args.seed);
    world.listen(false, false, true);
    world.run_until(args.length);
    let waypoints = world.take_waypoints();
    let sumo::Export { files, edges, trips } = sumo::export(&world, &waypoints)?;

    let folder = args.output.display();
    files.iter().try_for_each(|(name, _)| files::keep_inputs(&args.output.join(name), [&args.level]))?;
    std::fs::create_dir_all(&args.output).with_context(|| format!("{folder}: the folder can't be made"))?;
    files.iter().try_for_each(|(name, content)| files::save(&args.output.join(name), content))?;
    let summary = format_args!("Wrote {edges} edges and {trips} trips to {folder}.");
    args.format.report(json!({"edges": edges, "trips": trips}), summary)?;
    Ok(Status::Fine)
}
