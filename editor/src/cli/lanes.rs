//! `quayside lanes`: a junction's lane groups, arrows and links.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use quayside_sim::lanes::{
    Arm, Arrows, CrossSection, Direction, Fleet, Hand, Junction, Lane, LaneRef, LinkKind, Routing, Side, route,
};
use serde_json::{Value, json};

use super::Status;
use super::output::Format;
use crate::files;
use crate::scene::{Picture, Theme};

/// Far more than any real junction has, and few enough to route at once.
const MAX_ARMS: usize = 64;

const NOTATION: &str = "\
Write each arm from left to right, looking at the junction:
  F, B       a lane that enters, a lane that leaves
  f, b       the same, reserved for local trucks
  |          a median
  [ ]        through-only lanes
  highway:   in front of a highway
Repeat a side for several arms, from left to right: they are named south, south2 and so on.
Lanes count from 1 on the left, without medians: south.3.

Examples:
  quayside lanes --south BBFF --west BBFF --north BBFF --east BBFF
  quayside lanes --south BBFFF --north 'BBB[FFBB]F' --json
  quayside lanes --south FFF --west FBBFFB --north BBB --east BF --arrows south=L,LS,SR
  quayside lanes --south 'B|BB|FF|F' --north BBFF --connect south.5=north.1";

/// Show a junction's lane groups, arrows and links
#[derive(clap::Args)]
#[command(after_help = NOTATION, override_usage = "quayside lanes <--south|--west|--north|--east> <CROSS-SECTION>... [OPTIONS]")]
pub struct Args {
    #[command(flatten)]
    arms: Arms,
    /// Set the arrows of an arm's entering lanes, from left to right: south=LS,SR
    #[arg(long, value_name = "ARM=ARROWS")]
    arrows: Vec<String>,
    /// Add an explicit link; its lane then has no others: south.3=north.1
    #[arg(long, value_name = "FROM=TO")]
    connect: Vec<String>,
    /// Traffic keeps left; L, R and lane numbers still mean what the driver sees
    #[arg(long)]
    left_hand: bool,
    /// Route outside trucks, which may not use reserved lanes
    #[arg(long)]
    outside: bool,
    /// Also draw the junction and its links as a PNG
    #[arg(short, long, visible_alias = "png", value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
struct Arms {
    /// An arm on the south side
    #[arg(long, value_name = "CROSS-SECTION")]
    south: Vec<CrossSection>,
    /// An arm on the west side
    #[arg(long, value_name = "CROSS-SECTION")]
    west: Vec<CrossSection>,
    /// An arm on the north side
    #[arg(long, value_name = "CROSS-SECTION")]
    north: Vec<CrossSection>,
    /// An arm on the east side
    #[arg(long, value_name = "CROSS-SECTION")]
    east: Vec<CrossSection>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let junction = args.junction()?;
    let routing = route(&junction, if args.outside { Fleet::Outside } else { Fleet::Local });
    if let Some(path) = &args.output {
        files::save(path, Picture::of_junction(&junction, &routing, Theme::of(false))?.png())?;
    }
    args.format.report(report(&junction, &routing), table(&junction, &routing)?)?;
    Ok(Status::Fine)
}

impl Args {
    fn junction(&self) -> anyhow::Result<Junction> {
        let Arms { south, west, north, east } = &self.arms;
        let sides = Side::ALL.into_iter().zip([south, west, north, east]);
        let arms =
            sides.flat_map(|(side, sections)| sections.iter().map(move |section| Arm::new(side, section.clone())));
        let hand = if self.left_hand { Hand::Left } else { Hand::Right };
        let mut junction = Junction { arms: arms.collect(), explicit: Vec::new(), hand };
        let count = junction.arms.len();
        ensure!(count <= MAX_ARMS, "a junction has at most {MAX_ARMS} arms, and this one has {count}");
        for text in &self.arrows {
            set_arrows(&mut junction, text).with_context(|| format!("--arrows {text}"))?;
        }
        for text in &self.connect {
            connect(&mut junction, text).with_context(|| format!("--connect {text}"))?;
        }
        Ok(junction)
    }
}

fn set_arrows(junction: &mut Junction, text: &str) -> anyhow::Result<()> {
    let (name, lanes) = text.split_once('=').context("expected an arm and its arrows, as in south=LS,SR")?;
    let arm = junction.find_arm(name)?;
    let arrows =
        if lanes.is_empty() { Vec::new() } else { lanes.split(',').map(str::parse).collect::<Result<_, _>>()? };
    ensure!(junction.arms[arm].arrows.replace(arrows).is_none(), "the arrows of {name} are already set");
    Ok(junction.validate()?)
}

fn connect(junction: &mut Junction, text: &str) -> anyhow::Result<()> {
    let (from, to) = text.split_once('=').context("expected two lanes, as in south.3=north.1")?;
    let (from, to) = (junction.find_lane(from)?, junction.find_lane(to)?);
    junction.validate_link(from, to)?;
    junction.explicit.push((from, to));
    Ok(())
}

fn report(junction: &Junction, routing: &Routing) -> Value {
    let name = |lane| junction.lane_name(lane);
    let links =
        routing.links.iter().map(|link| json!({ "from": name(link.from), "to": name(link.to), "kind": link.kind }));
    json!({
        "groups": Value::from_iter(junction.lanes().map(|(at, _)| (name(at), json!(junction.group(at))))),
        "arrows": Value::from_iter(routing.arrows.iter().map(|(&at, arrows)| (name(at), json!(arrows)))),
        "links": Value::from_iter(links),
        "problems": Value::from_iter(routing.problems.iter().map(|problem| problem.describe(junction))),
    })
}

/// A row for each lane, with the arms set apart, and then the problems.
fn table(junction: &Junction, routing: &Routing) -> anyhow::Result<String> {
    let heading = ["Lane", "Use", "Group", "Arrows", "Links"].map(str::to_owned);
    let rows: Vec<_> = junction.lanes().map(|(at, lane)| (at.arm, row(junction, routing, at, lane))).collect();
    let width = |column: usize| rows.iter().map(|(_, row)| row[column].len()).fold(heading[column].len(), usize::max);
    let widths = [0, 1, 2, 3, 4].map(width);
    let line = |row: &[String; 5]| {
        let cells: Vec<_> = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        cells.join("  ").trim_end().to_owned()
    };
    let mut text = line(&heading) + "\n";
    for arm in rows.chunk_by(|a, b| a.0 == b.0) {
        arm.iter().try_for_each(|(_, row)| writeln!(text, "{}", line(row)))?;
        writeln!(text)?;
    }
    if routing.problems.is_empty() {
        writeln!(text, "No problems.")?;
    }
    for problem in &routing.problems {
        writeln!(text, "Problem: {}", problem.describe(junction))?;
    }
    Ok(text)
}

fn row(junction: &Junction, routing: &Routing, at: LaneRef, lane: Lane) -> [String; 5] {
    let way = if lane.direction == Direction::Forward { "enters" } else { "leaves" };
    let uses = [Some(way), lane.reserved.then_some("reserved"), lane.through_only.then_some("through-only")];
    let links = routing.links.iter().filter(|link| link.from == at).map(|link| match link.kind {
        LinkKind::Primary => junction.lane_name(link.to),
        kind => format!("{} ({kind})", junction.lane_name(link.to)),
    });
    [
        junction.lane_name(at),
        uses.into_iter().flatten().collect::<Vec<_>>().join(", "),
        junction.group(at).map(|group| group.to_string()).unwrap_or_default(),
        routing.arrows.get(&at).map(Arrows::to_string).unwrap_or_default(),
        links.collect::<Vec<_>>().join(", "),
    ]
}
