//! Cutting curves at the frame. Plotters would clamp them, which bends a curve near a pole.

use crate::area::{Area, Point};

/// The runs of a polyline that lie inside `area`. A point that is not finite breaks the line.
pub(crate) fn visible_runs(points: &[Point], area: Area) -> Vec<Vec<Point>> {
    let mut runs: Vec<Vec<Point>> = Vec::new();
    let mut last = None;
    for pair in points.windows(2) {
        let part = visible_part(pair[0], pair[1], area);
        match (part, runs.last_mut()) {
            (Some((from, to)), Some(run)) if last == Some(from) => run.push(to),
            (Some((from, to)), _) => runs.push(vec![from, to]),
            (None, _) => {}
        }
        last = part.map(|(_, to)| to);
    }
    runs
}

/// Slides each end along the segment until it is on the right side of all four edges.
fn visible_part(mut from: Point, mut to: Point, area: Area) -> Option<(Point, Point)> {
    if ![from.0, from.1, to.0, to.1].iter().all(|v| v.is_finite()) {
        return None;
    }
    for edge in 0..4 {
        let depth = |(x, y): Point| {
            1e-6 + [x - area.left, area.right - x, y - area.top, area.bottom - y][edge]
        };
        // Measured from the end that is inside, so that a far end costs no accuracy.
        let crossing = |inside: Point, outside: Point| {
            let share = depth(inside) / (depth(inside) - depth(outside));
            (
                inside.0 + share * (outside.0 - inside.0),
                inside.1 + share * (outside.1 - inside.1),
            )
        };
        match (depth(from) >= 0.0, depth(to) >= 0.0) {
            (true, true) => {}
            (true, false) => to = crossing(from, to),
            (false, true) => from = crossing(to, from),
            (false, false) => return None,
        }
    }
    Some((from, to))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_runs(points: &[Point], expected: &[&[(i32, i32)]]) {
        let round = |&(x, y): &Point| (x.round() as i32, y.round() as i32);
        let runs = visible_runs(points, Area::at((0.0, 0.0), 100.0, 100.0));
        let rounded = runs.iter().map(|run| Vec::from_iter(run.iter().map(round)));
        assert_eq!(Vec::from_iter(rounded), expected);
    }

    #[test]
    fn a_curve_keeps_its_slope_where_it_leaves_and_returns() {
        assert_runs(
            &[(0.0, 50.0), (10.0, 50.0), (30.0, 150.0), (50.0, 50.0)],
            &[&[(0, 50), (10, 50), (20, 100)], &[(40, 100), (50, 50)]],
        );
    }

    #[test]
    fn a_segment_with_both_ends_outside_still_shows() {
        assert_runs(&[(-50.0, 0.0), (150.0, 100.0)], &[&[(0, 25), (100, 75)]]);
    }

    #[test]
    fn a_missing_point_breaks_the_line() {
        let mut points = [0.0, 1.0, 2.0, 3.0, 4.0].map(|x| (x, 1.0));
        points[2].1 = f64::NAN;
        assert_runs(&points, &[&[(0, 1), (1, 1)], &[(3, 1), (4, 1)]]);
    }
}
