//! Planning edits and laying out what is dragged.

mod clips;
mod extremes;
mod lines;
mod placing;
mod planning;
mod problems;
mod random;
mod running;

use quayside_sim::edit::{self, Drag, Line, Refusal, Site};
use quayside_sim::geom::{Cell, Frame, Heading, Point};
use quayside_sim::level::{Edit, Kind, Level, Name, Object, Shape};
use quayside_sim::network::{Network, problems};

#[derive(Clone, Default)]
struct Map {
    level: Level,
    network: Network,
}

type At = (i32, i32);

fn point((x, y): At) -> Point {
    Cell::new(x, y).centre()
}

fn road(lanes: &str) -> Line {
    Line::road(lanes.parse().unwrap(), 25)
}

/// A kind from the inside of its line in a level: `"depot", "lanes": "BF"`.
fn kind(text: &str) -> Kind {
    serde_json::from_str(&format!("{{\"kind\": {text}}}")).unwrap()
}

fn object(text: &str, (x, y): At) -> Object {
    Object::new(Frame::new(Cell::new(x, y), Heading::East), kind(text))
}

const DEPOT: &str = r#""depot", "lanes": "BF""#;
const LOADING: &str = r#""loading_area", "length": 24, "lanes": "BF", "side": "right", "speed": 25"#;
const STACKS: &str = r#""holding_area", "bays": 4, "rows": 10, "height": 3"#;
const DOCK: &str = r#""dock", "length": 40, "side": "right""#;
const STATION: &str = r#""station", "length": 40"#;

impl Map {
    fn of(level: Level) -> Map {
        Map { network: Network::new(&level), level }
    }

    fn site(&self) -> Site<'_> {
        Site { level: &self.level, network: &self.network }
    }

    fn try_apply(&mut self, edit: Edit) -> Result<(), Refusal> {
        let plan = edit::plan(&self.level, &self.network, edit)?;
        self.level.apply(plan.edit());
        self.network.apply(plan.edit());
        Ok(())
    }

    #[track_caller]
    fn make(mut self, edit: impl FnOnce(Site) -> Edit) -> Map {
        self.try_apply(edit(self.site())).unwrap();
        self
    }

    #[track_caller]
    fn drag(self, line: &Line, from: At, to: At) -> Map {
        self.make(|site| edit::drag(site, line, Drag::new(point(from), point(to))))
    }

    #[track_caller]
    fn street(self, from: At, to: At) -> Map {
        self.drag(&road("BF"), from, to)
    }

    #[track_caller]
    fn drop(self, text: &str, at: At) -> Map {
        self.make(|site| edit::place(site, None, edit::snap(site, &kind(text), Heading::East, point(at), 1)))
    }

    fn name_at(&self, (x, y): At) -> Name {
        self.network[self.network.object_at(Cell::new(x, y)).unwrap()].name.clone()
    }

    #[track_caller]
    fn erase(self, at: At) -> Map {
        let name = self.name_at(at);
        self.make(|site| edit::erase(site, [&name]))
    }

    /// What is built, such as `1 junction 6x4, 3 road`, and how many ends are loose. It has no other problem of layout.
    #[track_caller]
    fn holds(self, expected: &str, loose_ends: usize) -> Map {
        let word = |object: &Object| match (&object.kind, object.shape()) {
            (Kind::Junction(_), _) => format!("junction {}x{}", object.bounds().width(), object.bounds().height()),
            (_, Shape::Arc { .. }) => "arc".into(),
            (_, Shape::SBend { .. }) => "s-bend".into(),
            (kind, _) => kind.label().into(),
        };
        let mut words: Vec<String> =
            self.level.objects.values().map(|object| word(object)).filter(|word| word != "water").collect();
        words.sort();
        let counts: Vec<String> =
            words.chunk_by(|a, b| a == b).map(|same| format!("{} {}", same.len(), same[0])).collect();
        assert_eq!(counts.join(", "), expected, "{}", self.level.to_text());
        let of_layout = |message: &String| {
            !["crane", "unreachable", "no holding area", "to serve"].iter().any(|it| message.contains(it))
        };
        let found: Vec<String> = self.problems().into_iter().filter(of_layout).collect();
        assert!(
            found.len() == loose_ends && found.iter().all(|it| it.contains("loose end")),
            "{found:#?}\n{}",
            self.level.to_text()
        );
        self
    }

    fn problems(&self) -> Vec<String> {
        problems(&self.level, &self.network).iter().map(|it| format!("{}: {}", it.severity, it.message)).collect()
    }
}

fn map() -> Map {
    Map::default()
}
