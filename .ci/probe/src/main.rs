//! A tiny face on the simulator, quick to build for another processor or from changed source.
//!
//! - `probe verify REPLAY...` fails unless every replay matches.
//! - `probe fails VERDICT REPLAY...` needs a replay with that verdict, which must keep it when it is shrunk.
//! - `probe record REPLAY` records the sample port.
//! - `probe log` prints the sample's whole run, one line a tick, without the help of any replay code.
//! - `probe judge REPLAY LOG` holds what `verify` says of another build's replay against that build's log.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::io::{self, Write};

use quayside_sim::observe::{Field, Observation};
use quayside_sim::replay::{Replay, Report, Source, Verdict};
use quayside_sim::templates::{Options, Template};
use quayside_sim::units::Tick;
use quayside_sim::world::World;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Every field that is not zero, by names such as `truck 12/speed`.
type State = BTreeMap<String, i64>;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["verify", ref paths @ ..] if !paths.is_empty() => paths.iter().try_for_each(|path| must_match(path)),
        ["fails", verdict, ref paths @ ..] => must_fail(verdict, paths),
        ["record", path] => Ok(fs::write(path, Replay::record(sample()?, &mut |_| true)?.to_bytes()?)?),
        ["log"] => Ok(log()?.try_for_each(|line| writeln!(io::stdout(), "{line}"))?),
        ["judge", replay, log] => judge(&verify(replay)?, &fs::read_to_string(log)?),
        _ => {
            Err("usage: probe verify REPLAY... | fails VERDICT REPLAY... | record REPLAY | log | judge REPLAY LOG"
                .into())
        }
    }
}

fn sample() -> Result<Source> {
    Ok(Source::new("harbour".parse::<Template>()?.build(Options::default())?, 1, Tick::hours(2)))
}

fn verify(path: &str) -> Result<Report> {
    Ok(Replay::from_bytes(&fs::read(path)?)?.verify(&mut |_| true)?)
}

fn must_match(path: &str) -> Result<()> {
    let report = verify(path)?;
    println!("{path}: {report}");
    if report.verdict == Verdict::Match { Ok(()) } else { Err("a replay does not match".into()) }
}

fn must_fail(verdict: &str, paths: &[&str]) -> Result<()> {
    for path in paths {
        let report = verify(path)?;
        if report.verdict.name() == verdict {
            let small = report.renewed.shrink(&mut |_| true)?;
            assert_eq!(Replay::from_bytes(&small.to_bytes()?)?.verify(&mut |_| true)?.verdict, report.verdict);
            let size = |Source { level, length, .. }: &Source| format!("{} objects for {length}", level.objects.len());
            let fault = report.outcome.faults().remove(0);
            println!("{path}: {fault}; shrunk from {} to {}", size(&report.renewed.source), size(&small.source));
            return Ok(());
        }
    }
    Err(format!("no replay has the verdict {verdict}").into())
}

/// For each tick, the fields that changed, as `name=value;`. Those that an event announced end in `!`.
fn log() -> Result<impl Iterator<Item = String>> {
    let source = sample()?;
    let mut world = World::new(source.level, source.seed);
    world.listen(true, false, false);
    let mut before = BTreeMap::new();
    Ok((0..=source.length.0).map(move |_| {
        let now: BTreeMap<_, _> = world.observe().into_iter().map(|seen| (seen.entity, seen)).collect();
        let events: Vec<_> = world.take_events().iter().map(|event| (event.entity, event.field)).collect();
        let mut line = String::new();
        for &entity in now.keys().chain(before.keys().filter(|entity| !now.contains_key(entity))) {
            for (field, value) in changes(before.get(&entity), now.get(&entity)) {
                let mark = if world.tick() == Tick::ZERO || events.contains(&(entity, field)) { "!" } else { "" };
                line += &format!("{entity}/{}={value}{mark};", field.name());
            }
        }
        before = now;
        world.step();
        line
    }))
}

/// The new values of the fields that differ. Those of an entity that is not there are zero.
fn changes(before: Option<&Observation>, now: Option<&Observation>) -> Vec<(Field, i64)> {
    match (before, now) {
        (Some(before), Some(now)) => {
            now.fields.iter().filter(|field| !before.fields.contains(field)).copied().collect()
        }
        (None, Some(now)) => {
            now.fields.iter().copied().filter(|field| field.1 != 0).chain([(Field::PRESENT, 1)]).collect()
        }
        (_, None) => changes(None, before).into_iter().map(|(field, _)| (field, 0)).collect(),
    }
}

/// Applies one line of a log, and gives the names that its events announced.
fn follow(state: &mut State, line: &str) -> Result<Vec<String>> {
    let mut announced = Vec::new();
    for (name, value) in line.split(';').filter_map(|change| change.split_once('=')) {
        announced.extend(value.ends_with('!').then(|| name.to_owned()));
        match value.trim_end_matches('!').parse()? {
            0 => state.remove(name),
            value => state.insert(name.into(), value),
        };
    }
    Ok(announced)
}

/// Checks that the report names the first tick that differs, and true values from the first place that shows any.
fn judge(report: &Report, recorded_log: &str) -> Result<()> {
    let divergence = report.divergence.as_ref().ok_or("no divergence was found")?;
    let difference = divergence.difference.as_ref().ok_or("no field was named")?;
    let (mut expected, mut actual, mut first_differing) = (State::new(), State::new(), None);
    for ((recorded, line), tick) in recorded_log.lines().zip(log()?).zip((0..).map(Tick)) {
        let announced = [follow(&mut expected, recorded)?, follow(&mut actual, &line)?].concat();
        first_differing = first_differing.or((recorded != line && expected != actual).then_some(tick));
        if tick == difference.observed_at {
            let named = format!("{}/{}", difference.entity, difference.field);
            let values = [&expected, &actual].map(|state| Some(state.get(&named).copied().unwrap_or(0)));
            assert_eq!(first_differing, Some(divergence.tick), "the first tick that differs");
            assert_eq!(values, [difference.expected.as_i64(), difference.actual.as_i64()], "the values of {named}");
            assert_ne!(values[0], values[1]);
            println!("{divergence}");
            return Ok(());
        }
        let earlier = announced.iter().find(|name| expected.get(*name) != actual.get(*name));
        assert_eq!(earlier, None, "an event differs at {tick}, before the one that was named");
        assert!(!is_checkpoint(tick) || expected == actual, "the checkpoint at {tick} differs, and was passed over");
    }
    Err("the named tick is not in the run".into())
}

/// The format's rule in other words: the whole minutes that have at most three significant bits.
fn is_checkpoint(tick: Tick) -> bool {
    let minutes = tick.0 / Tick::minutes(1).0;
    tick == Tick::minutes(minutes) && minutes.unbounded_shr(minutes.trailing_zeros()) < 8
}
