//! Writes a level in code, one planned edit at a time.

use std::sync::Arc;

use crate::edit::{self, Line, Refusal, Site};
use crate::geom::Frame;
use crate::level::{Edit, Flow, Level, Name, Object, Service, Settings, Shape};
use crate::network::Network;

/// A level under construction. Every step goes through the planner, as an author's would.
///
/// ```
/// use quayside_sim::edit::Line;
/// use quayside_sim::geom::{Cell, Frame, Heading};
/// use quayside_sim::level::Shape;
/// use quayside_sim::templates::Builder;
///
/// let street = Line::road("BF".parse()?, 50);
/// let mut builder = Builder::new();
/// builder.lay(&street, Frame::new(Cell::new(0, 20), Heading::East), &[Shape::Straight(40)])?;
/// builder.lay(&street, Frame::new(Cell::new(20, 0), Heading::South), &[Shape::Straight(40)])?;
/// assert_eq!(builder.finish().objects.len(), 5); // A junction and its four arms.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Builder {
    level: Level,
    network: Network,
}

impl Builder {
    pub fn new() -> Builder {
        Builder::default()
    }

    /// The level so far.
    pub fn site(&self) -> Site<'_> {
        Site { level: &self.level, network: &self.network }
    }

    pub fn apply(&mut self, edit: Edit) -> Result<(), Refusal> {
        let plan = edit::plan(&self.level, &self.network, edit)?;
        self.level.apply(plan.edit());
        self.network.apply(plan.edit());
        Ok(())
    }

    /// Adds an object exactly as it is, with the water that it lacks.
    pub fn put(&mut self, name: impl Into<Name>, object: Object) -> Result<(), Refusal> {
        let name = self.unused(name.into())?;
        self.apply(edit::put(self.site(), name.clone(), object)).map_err(|refusal| about(&name, refusal))
    }

    /// The same, under its default name.
    pub fn add(&mut self, object: Object) -> Result<Name, Refusal> {
        let name = object.default_name();
        self.put(name.clone(), object).map(|()| name)
    }

    /// Adds an object and joins it to what stands: see [`edit::place`].
    pub fn place(&mut self, name: impl Into<Name>, object: Object) -> Result<(), Refusal> {
        let name = self.unused(name.into())?;
        self.apply(edit::place(self.site(), Some(name.clone()), object)).map_err(|refusal| about(&name, refusal))
    }

    /// Lays shapes end to end, and returns the frame that continues them: see [`edit::lay`].
    pub fn lay(&mut self, line: &Line, start: Frame, shapes: &[Shape]) -> Result<Frame, Refusal> {
        let laid = self.apply(edit::lay(self.site(), line, start, shapes));
        laid.map_err(|refusal| about(&format!("the line from {}", start.at), refusal))?;
        Ok(shapes.iter().fold(start, |frame, shape| shape.exit(frame, line.width())))
    }

    pub fn service(&mut self, name: impl Into<Name>, service: Service) -> Result<(), Refusal> {
        self.apply(Edit { timetable: [(name.into(), Some(Arc::new(service)))].into(), ..Edit::default() })
    }

    pub fn flow(&mut self, name: impl Into<Name>, flow: Flow) -> Result<(), Refusal> {
        self.apply(Edit { traffic: [(name.into(), Some(Arc::new(flow)))].into(), ..Edit::default() })
    }

    pub fn settings(&mut self, settings: Settings) -> Result<(), Refusal> {
        self.apply(Edit { settings: Some(settings), ..Edit::default() })
    }

    pub fn finish(self) -> Level {
        self.level
    }

    fn unused(&self, name: Name) -> Result<Name, Refusal> {
        if self.level.objects.contains_key(&name) { Err(Refusal::taken(&name)) } else { Ok(name) }
    }
}

fn about(subject: &str, refusal: Refusal) -> Refusal {
    Refusal { reason: format!("{subject}: {}", refusal.reason), ..refusal }
}
