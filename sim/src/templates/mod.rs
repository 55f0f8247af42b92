//! Ready-made levels, and ready-made parts of levels. They are built with `edit`, so they obey its rules.

mod blueprints;
mod builder;
mod port_plan;
mod ports;
mod roads;

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

pub use blueprints::Blueprint;
pub use builder::Builder;

use crate::edit::Refusal;
use crate::level::Level;

/// A ready-made level.
#[derive(Clone, Debug)]
pub struct Template {
    name: &'static str,
    about: &'static str,
    size: Option<Dial>,
    trucks: Option<Dial>,
    /// Takes the size and the trucks, each 0 where the template has no such dial.
    build: fn(u32, u32) -> Result<Level, Refusal>,
}

/// A number that a template can be built with.
#[derive(Clone, Debug)]
pub struct Dial {
    pub usual: u32,
    pub range: RangeInclusive<u32>,
}

impl Dial {
    const fn trucks(usual: u32) -> Option<Dial> {
        Some(Dial { usual, range: 0..=crate::limits::TRUCKS })
    }
}

/// What to build a template with, in place of its usual numbers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// A `terminal`'s berths, the junctions along a `grid`'s side, or the cells along a `loop`'s.
    pub size: Option<u32>,
    /// The fleet that keeps making trips, in a road template.
    pub trucks: Option<u32>,
}

/// Why a template can't be found or built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TemplateError {
    #[error("there is no template {0:?}; the templates are {names}", names = Template::names())]
    Unknown(String),
    #[error("the {template} template takes no {option}")]
    NoSuchOption { template: &'static str, option: &'static str },
    #[error("the {option} of the {template} template must be from {} to {}", range.start(), range.end())]
    OutOfRange { template: &'static str, option: &'static str, range: RangeInclusive<u32> },
    #[error("the template doesn't fit together: {0}")]
    Refused(#[from] Refusal),
}

impl Template {
    /// Every template. Each also parses from its name.
    pub const ALL: &[Template] = &[
        Template { name: "empty", about: "Bare land", size: None, trucks: None, build: |_, _| Ok(Level::default()) },
        Template {
            name: "harbour",
            about: "A small port with ships, trains and trucks",
            size: None,
            trucks: None,
            build: ports::harbour,
        },
        Template {
            name: "terminal",
            about: "A deep-sea terminal at real scale, with a busy week",
            size: Some(Dial { usual: 2, range: 1..=ports::MOST_BERTHS }),
            trucks: None,
            build: ports::terminal,
        },
        Template {
            name: "loop",
            about: "A one-way ring road with two depots",
            size: Some(Dial { usual: 60, range: 13..=5000 }),
            trucks: Dial::trucks(16),
            build: roads::ring,
        },
        Template {
            name: "grid",
            about: "City blocks with two lanes each way",
            size: Some(Dial { usual: 4, range: 2..=200 }),
            trucks: Dial::trucks(120),
            build: roads::grid,
        },
        Template {
            name: "cfi",
            about: "A continuous-flow intersection and its four crossovers",
            size: None,
            trucks: Dial::trucks(60),
            build: roads::cfi,
        },
        Template {
            name: "turnaround",
            about: "Frontage roads joined by turnaround lanes",
            size: None,
            trucks: Dial::trucks(30),
            build: roads::turnaround,
        },
        Template {
            name: "boulevard",
            about: "Express lanes between service lanes",
            size: None,
            trucks: Dial::trucks(50),
            build: roads::boulevard,
        },
        Template {
            name: "highway",
            about: "A ring highway with ramps",
            size: None,
            trucks: Dial::trucks(50),
            build: roads::highway,
        },
    ];

    /// Such as `harbour`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line on what it shows.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// The usual size and its range, if it takes one.
    pub fn size(&self) -> Option<&Dial> {
        self.size.as_ref()
    }

    /// The usual fleet and its range, if it takes one.
    pub fn trucks(&self) -> Option<&Dial> {
        self.trucks.as_ref()
    }

    /// Makes the level.
    pub fn build(&self, options: Options) -> Result<Level, TemplateError> {
        let size = self.setting("size", self.size(), options.size)?;
        let trucks = self.setting("trucks", self.trucks(), options.trucks)?;
        Ok((self.build)(size, trucks)?)
    }

    fn setting(&self, option: &'static str, dial: Option<&Dial>, wish: Option<u32>) -> Result<u32, TemplateError> {
        match (dial, wish) {
            (dial, None) => Ok(dial.map_or(0, |dial| dial.usual)),
            (Some(dial), Some(wish)) if dial.range.contains(&wish) => Ok(wish),
            (Some(dial), _) => {
                Err(TemplateError::OutOfRange { template: self.name, option, range: dial.range.clone() })
            }
            (None, _) => Err(TemplateError::NoSuchOption { template: self.name, option }),
        }
    }

    fn names() -> String {
        Template::ALL.iter().map(Template::name).collect::<Vec<_>>().join(", ")
    }
}

impl FromStr for Template {
    type Err = TemplateError;

    fn from_str(name: &str) -> Result<Template, TemplateError> {
        let found = Template::ALL.iter().find(|template| template.name.eq_ignore_ascii_case(name));
        found.cloned().ok_or_else(|| TemplateError::Unknown(name.into()))
    }
}

impl fmt::Display for Template {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name)
    }
}
