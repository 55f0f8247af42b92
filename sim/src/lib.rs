//! A deterministic container port simulator. It touches no file, clock, thread or screen, and the same level, seed and
//! commands give the same run on every machine.
//!
//! | To | Use |
//! |---|---|
//! | read or write a port | [`Level`], whose parts are in [`level`] |
//! | take a ready-made one | [`Template`] |
//! | run it, and change it while it runs | [`World`], [`Command`], [`Metric`], [`Tick`] |
//! | record, verify, compare or shrink a run | [`Source`], [`Replay`], [`Report`] |
//! | rewind and branch | [`Timeline`] |
//!
//! What only an editor needs, such as geometry, the planner of edits and views to draw, is left out of these pages and
//! may change in any release.
//!
//! # Run a port
//!
//! ```
//! use quayside_sim::{Metric, Template, Tick, World};
//!
//! let level = "harbour".parse::<Template>()?.build(Default::default())?;
//! let mut world = World::new(level, 1);
//! world.run_until(Tick::hours(2));
//! world.audit()?;
//! assert!(world.metrics().get(Metric::CraneMoves) > 0.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Record a run, and verify it
//!
//! ```
//! use quayside_sim::level::{Flow, Load};
//! use quayside_sim::{Command, Edit, Replay, Source, Stamped, Template, TemplateOptions, Tick, Verdict};
//!
//! let level = "grid".parse::<Template>()?.build(TemplateOptions { size: Some(3), trucks: Some(0) })?;
//! let mut rush = Edit::default();
//! rush.traffic.insert("rush".into(), Some(Flow::new(Load::Fleet(20)).into()));
//!
//! let mut source = Source::new(level, 1, Tick::minutes(30));
//! source.commands.push(Stamped { tick: Tick::minutes(5), command: Command::Edit(rush) });
//! source.expectations.push("trips_finished >= 20 by 20m".parse()?);
//! let bytes = Replay::record(source, &mut |_progress| true)?.to_bytes()?;
//!
//! let report = Replay::from_bytes(&bytes)?.verify(&mut |_progress| true)?;
//! assert_eq!(report.verdict, Verdict::Match, "{report}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Rewind, and try something else
//!
//! ```
//! use quayside_sim::{Command, Template, Tick, Timeline};
//!
//! let level = "harbour".parse::<Template>()?.build(Default::default())?;
//! let service = level.timetable.keys().next().unwrap().clone();
//! let mut timeline = Timeline::new(level, 1);
//! timeline.seek(Tick::hours(1));
//! let undisturbed = timeline.world().hash();
//!
//! timeline.seek(Tick::minutes(10));
//! timeline.apply(Command::CallVisitor(service))?;
//! timeline.seek(Tick::hours(1));
//! assert_ne!(timeline.world().hash(), undisturbed);
//!
//! timeline.switch(0);
//! assert_eq!(timeline.world().hash(), undisturbed);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cargo;
mod ids;
pub mod level;

// For the editor. What a library user needs of them is exported below.
#[doc(hidden)]
pub mod dispatch;
#[doc(hidden)]
pub mod edit;
#[doc(hidden)]
pub mod geom;
#[doc(hidden)]
pub mod lanes;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod network;
#[doc(hidden)]
pub mod observe;
#[doc(hidden)]
pub mod replay;
#[doc(hidden)]
pub mod rng;
#[doc(hidden)]
pub mod templates;
#[doc(hidden)]
pub mod traffic;
#[doc(hidden)]
pub mod units;
#[doc(hidden)]
pub mod world;

#[doc(inline)]
pub use self::{
    level::{Edit, Level, TextError},
    observe::{Metric, Metrics, Violation},
    replay::{
        Diff, Difference, Divergence, Expectation, Judgement, Outcome, Progress, Replay, ReplayError, Report, Scrutiny,
        Source, Stamped, Timeline, Verdict,
    },
    templates::{Options as TemplateOptions, Template, TemplateError},
    traffic::Deadlock,
    units::Tick,
    world::{Answer, Command, CommandRefusal, World},
};
