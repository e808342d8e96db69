//! Means and least squares.

/// The arithmetic mean.
pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// The standard error of the mean of independent values.
pub fn standard_error(values: &[f64]) -> f64 {
    let middle = mean(values.iter().copied());
    (mean(values.iter().map(|value| (value - middle).powi(2))) / (values.len() - 1) as f64).sqrt()
}

/// The straight line nearest to some points.
pub(crate) struct Line {
    pub slope: f64,
    pub offset: f64,
    /// The mean square of the points' distances along y.
    pub misfit: f64,
    /// The standard error of the slope.
    pub slope_error: f64,
}

impl Line {
    pub fn through(points: impl Iterator<Item = [f64; 2]> + Clone) -> Self {
        let over = |term: &dyn Fn(f64, f64) -> f64| mean(points.clone().map(|[x, y]| term(x, y)));
        let (mean_x, mean_y) = (over(&|x, _| x), over(&|_, y| y));
        let spread = over(&|x, _| (x - mean_x).powi(2));
        let slope = over(&|x, y| (x - mean_x) * (y - mean_y)) / spread;
        let offset = mean_y - slope * mean_x;
        let misfit = over(&|x, y| (offset + slope * x - y).powi(2));
        Self { slope, offset, misfit, slope_error: (misfit / spread / (points.count() as f64 - 2.0)).sqrt() }
    }
}

/// Where between two bounds `misfit` is least, to a thousandth of their distance.
pub(crate) fn best([low, high]: [f64; 2], misfit: impl Fn(f64) -> f64) -> f64 {
    let trials = (0..=1000).map(|step| low + (high - low) * f64::from(step) / 1000.0).map(|at| (misfit(at), at));
    trials.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(low, |(_, at)| at)
}
