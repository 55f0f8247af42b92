//! A comparison as a table to read, and as CSV.

use std::fmt;

use quayside_sim::observe::Metric;
use quayside_sim::replay::Reading;

use super::{Comparison, Estimate, Row};
use crate::exchange::logs::as_text;

impl Comparison {
    /// A row for each metric and level. The difference is from the first level, so that level has none.
    pub fn to_csv(&self) -> String {
        let mut table = csv::Writer::from_writer(Vec::new());
        let mut write = |cells: Vec<String>| table.write_record(cells).expect("memory takes every write");
        write(
            "metric,level,mean,low,high,difference,difference_low,difference_high".split(',').map(Into::into).collect(),
        );
        for row in &self.rows {
            for (place, (name, mean)) in self.names.iter().zip(&row.means).enumerate() {
                let difference = place.checked_sub(1).map(|later| numbers(&row.differences[later])).unwrap_or_default();
                let labels = [row.metric.name().into(), as_text(name).into_owned()];
                write(labels.into_iter().chain(numbers(mean)).chain(difference).collect());
            }
        }
        String::from_utf8_lossy(&table.into_inner().expect("memory takes every write")).into_owned()
    }

    fn heading(&self) -> Vec<String> {
        let later = self.names.iter().skip(1).flat_map(|name| [name.clone(), "difference  ".into()]);
        ["metric".into()].into_iter().chain(self.names.first().cloned()).chain(later).collect()
    }
}

fn numbers(estimate: &Estimate) -> [String; 3] {
    let (low, high) = estimate.interval().unzip();
    [estimate.value(), low, high].map(|number| number.map(|number| number.to_string()).unwrap_or_default())
}

impl Row {
    /// How a later level differs from the first, such as `+12 ± 3 *`.
    pub fn difference_text(&self, later: usize) -> String {
        let difference = &self.differences[later];
        let (sign, mark) =
            (if difference.mean > 0.0 { "+" } else { "" }, if difference.is_significant() { '*' } else { ' ' });
        format!("{sign}{} {mark}", cell(self.metric, difference))
    }

    fn cells(&self) -> Vec<String> {
        let later = self.means.iter().skip(1).enumerate();
        let later = later.flat_map(|(place, mean)| [cell(self.metric, mean), self.difference_text(place)]);
        let first = self.means.first().map(|mean| cell(self.metric, mean));
        [self.metric.name().into()].into_iter().chain(first).chain(later).collect()
    }
}

fn cell(metric: Metric, estimate: &Estimate) -> String {
    match estimate.samples {
        0 => "-".into(),
        1 => Reading(metric, estimate.mean).to_string(),
        _ => format!("{} ± {}", Reading(metric, estimate.mean), Reading(metric, estimate.margin)),
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<_> = [self.heading()].into_iter().chain(self.rows.iter().map(Row::cells)).collect();
        let width = |column: usize| lines.iter().map(|cells| cells[column].chars().count()).max().unwrap_or(0);
        let topics: Vec<_> = self.rows.iter().map(|row| row.metric.topic()).collect();
        for (line, cells) in lines.iter().enumerate() {
            if line > 1 && topics[line - 1] != topics[line - 2] {
                writeln!(out)?;
            }
            let figures =
                cells.iter().enumerate().skip(1).map(|(column, cell)| format!("   {cell:>0$}", width(column)));
            writeln!(out, "{:1$}{2}", cells[0], width(0), figures.collect::<String>().trim_end())?;
        }
        write!(out, "\nMeans over seeds 1 to {} of {} each, ± a 95 % confidence interval.", self.seeds, self.length)?;
        if self.names.len() > 1 {
            write!(
                out,
                "\nDifferences are from the first level, seed by seed; * marks an interval that leaves out zero."
            )?;
        }
        self.failures.iter().try_for_each(|failure| write!(out, "\n{failure}"))
    }
}
