//! A mean with its confidence interval.

/// The mean of some samples, and how far the true mean may lie from it with 95 % confidence (Student's t).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// Zero if there are no samples.
    pub mean: f64,
    /// Infinite with fewer than two samples.
    pub margin: f64,
    pub samples: usize,
}

impl Estimate {
    pub fn of(samples: impl IntoIterator<Item = f64>) -> Estimate {
        let samples: Vec<f64> = samples.into_iter().collect();
        let count = samples.len() as f64;
        // Summed as offsets from the first, so that equal samples give exactly their value and no margin.
        let first = samples.first().copied().unwrap_or_default();
        let mean = first + samples.iter().map(|sample| sample - first).sum::<f64>() / count.max(1.0);
        let squares: f64 = samples.iter().map(|sample| (sample - mean).powi(2)).sum();
        let margin = match samples.len() {
            0 | 1 => f64::INFINITY,
            many => student(many - 1) * (squares / (count - 1.0) / count).sqrt(),
        };
        Estimate { mean, margin, samples: samples.len() }
    }

    pub fn value(&self) -> Option<f64> {
        (self.samples > 0).then_some(self.mean)
    }

    pub fn interval(&self) -> Option<(f64, f64)> {
        self.margin.is_finite().then_some((self.mean - self.margin, self.mean + self.margin))
    }

    /// Whether the interval leaves out zero.
    pub fn is_significant(&self) -> bool {
        self.mean.abs() > self.margin
    }
}

/// The 97.5th percentile of Student's t: from a table, and then from its series in 1 / `freedom`.
fn student(freedom: usize) -> f64 {
    const FIRST: [f64; 9] = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060, 2.2622];
    const SERIES: [f64; 5] = [1.959_964, 2.372_272, 2.822_500, 2.555_850, 1.589_534];
    let series = || SERIES.iter().rev().fold(0.0, |sum, term| sum / freedom as f64 + term);
    FIRST.get(freedom - 1).copied().unwrap_or_else(series)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_agree_with_published_tables() {
        for (freedom, quantile) in [(4, 2.776), (10, 2.228), (19, 2.093), (30, 2.042), (120, 1.980)] {
            assert!((student(freedom) - quantile).abs() < 0.001, "{freedom} gives {}", student(freedom));
        }
    }

    #[test]
    fn the_margin_is_t_times_the_standard_error() {
        let estimate = Estimate::of([1.0, 2.0, 3.0, 4.0, 5.0]);
        assert_eq!(estimate.mean, 3.0);
        assert!((estimate.margin - 1.963).abs() < 0.001 && estimate.is_significant());
    }

    #[test]
    fn one_sample_proves_nothing() {
        assert!(Estimate::of([9.0]).interval().is_none() && !Estimate::of([9.0]).is_significant());
    }
}
