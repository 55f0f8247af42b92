//! A deterministic container port simulator. It touches no file, clock, thread or screen, and the same level, seed and
//! commands give the same run on every machine.
//!
//! | To | Start at |
//! |---|---|
//! | read or write a port | [`level::Level`] |
//! | take a ready-made one, or build one in code | [`templates::Template`], [`templates::Builder`] |
//! | list what is wrong with it | [`network::problems`] |
//! | run it, look at it, and change it while it runs | [`world::World`], [`world::Command`], [`observe::Metric`] |
//! | record, verify, compare or shrink a run | [`replay::Replay`] |
//! | rewind and branch | [`replay::Timeline`] |
//!
//! That is all that a test or a study needs. The other modules serve an editor: [`edit`] plans changes, [`lanes`] links
//! the lanes of a junction, and [`geom`], [`network`], [`traffic`] and [`dispatch`] give what there is to draw.
//!
//! # Run a port
//!
//! ```
//! use quayside_sim::observe::Metric;
//! use quayside_sim::templates::{Options, Template};
//! use quayside_sim::{units::Tick, world::World};
//!
//! let level = "harbour".parse::<Template>()?.build(Options::default())?;
//! let mut world = World::new(level, 1);
//! world.run_until(Tick::hours(6));
//! world.audit()?;
//! assert!(world.metrics().get(Metric::Delivered) > 0.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Record a run, with a command and an expectation
//!
//! ```
//! use quayside_sim::level::{Edit, Flow, Load};
//! use quayside_sim::replay::{Replay, Source, Stamped, Verdict};
//! use quayside_sim::templates::{Options, Template};
//! use quayside_sim::{units::Tick, world::Command};
//!
//! let level = "grid".parse::<Template>()?.build(Options { size: Some(3), trucks: Some(0) })?;
//! let mut rush = Edit::default();
//! rush.traffic.insert("rush".into(), Some(Flow::new(Load::Fleet(20)).into()));
//!
//! let mut source = Source::new(level, 1, Tick::minutes(30));
//! source.commands.push(Stamped { tick: Tick::minutes(5), command: Command::Edit(rush) });
//! source.expectations.push("trips_finished >= 20 by 20m".parse()?);
//! let bytes = Replay::record(source, &mut |_progress| true)?.to_bytes()?;
//! # assert_eq!(Replay::from_bytes(&bytes)?.verify(&mut |_| true)?.verdict, Verdict::Match);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Verify a replay in a test of your own
//!
//! ```
//! use quayside_sim::replay::{Replay, Verdict};
//! # let source = quayside_sim::replay::Source::new(Default::default(), 1, "1h".parse()?);
//! # let bytes = Replay::record(source, &mut |_| true)?.to_bytes()?;
//!
//! let replay = Replay::from_bytes(&bytes)?;
//! let report = replay.verify(&mut |_progress| true)?;
//! assert_eq!(report.verdict, Verdict::Match, "{report}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cargo;
pub mod dispatch;
pub mod edit;
pub mod geom;
mod ids;
pub mod lanes;
pub mod level;
pub mod limits;
pub mod network;
pub mod observe;
pub mod replay;
pub mod rng;
pub mod templates;
pub mod traffic;
pub mod units;
pub mod world;
