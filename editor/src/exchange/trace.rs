//! The rows of a trace. A day has millions, so they are spelt here from whole numbers: a CSV writer's floats and
//! quoting take several times as long. No cell holds a user's text.

use quayside_sim::dispatch::CraneView;
use quayside_sim::geom::Point;
use quayside_sim::observe::Entity;
use quayside_sim::units::Length;
use quayside_sim::world::World;

pub(super) const HEADING: &str = "tick,vehicle,car,kind,front_x,front_y,back_x,back_y,speed\n";

/// A row for each car on the map and each crane.
pub(super) fn rows(world: &World) -> String {
    let mut rows = Rows { tick: world.tick().0.to_string(), text: String::with_capacity(4096) };
    for vehicle in world.vehicles(None, 0.0) {
        let on_map = vehicle.cars.iter().enumerate().filter(|(_, car)| car.on_map > 0.0);
        let cars = on_map.map(|(place, car)| (place, [car.front, car.back]));
        rows.add(vehicle.entity, vehicle.speed.as_metres_per_second(), cars);
    }
    for crane in world.cranes(0.0) {
        let ends = [0.5, -0.5].map(|share| crane.pose.offset(share * CraneView::LENGTH, 0.0));
        rows.add(crane.entity, crane.speed.abs(), [(0, ends)]);
    }
    rows.text
}

struct Rows {
    tick: String,
    text: String,
}

impl Rows {
    fn add(&mut self, entity: Entity, speed: f64, cars: impl IntoIterator<Item = (usize, [Point; 2])>) {
        let start = format!("{},{entity},", self.tick);
        for (car, [front, back]) in cars {
            self.text.extend([&start, itoa::Buffer::new().format(car), ",", entity.kind.name()]);
            for cells in [front.x, front.y, back.x, back.y] {
                push_cell(&mut self.text, cells * Length::CELL.as_metres());
            }
            push_cell(&mut self.text, speed);
            self.text.push('\n');
        }
    }
}

/// A comma, and the value with one to three decimals.
fn push_cell(text: &mut String, value: f64) {
    let thousandths = (value * 1000.0).round() as i64;
    let size = thousandths.unsigned_abs();
    text.push(',');
    if thousandths < 0 {
        text.push('-');
    }
    text.push_str(itoa::Buffer::new().format(size / 1000));
    text.push('.');
    for place in [100, 10, 1] {
        text.push(char::from(b'0' + (size / place % 10) as u8));
        if size.is_multiple_of(place) {
            break;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn cells_are_rounded_to_thousandths_and_have_no_negative_zero() {
        let mut text = String::new();
        for value in [0.0, -0.0004, -0.05, 12.5, 4.3301, 1.007, 2_999_999.999_6] {
            super::push_cell(&mut text, value);
        }
        assert_eq!(text, ",0.0,0.0,-0.05,12.5,4.33,1.007,3000000.0");
    }
}
