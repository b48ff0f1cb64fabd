use report::{power_of_ten, significant};

use crate::area::{Area, Point};

/// A named axis. Unless it is given a range, it spans the marks of its chart.
#[derive(Debug, Clone)]
pub struct Axis {
    pub(crate) name: String,
    pub(crate) log: bool,
    range: (f64, f64),
    ticks: Option<Vec<(f64, String)>>,
    pub(crate) floor: Option<(f64, String)>,
}

impl Axis {
    /// An evenly spaced axis.
    pub fn linear(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            log: false,
            range: (f64::NAN, f64::NAN),
            ticks: None,
            floor: None,
        }
    }

    /// A logarithmic axis. Values that are not positive lie below its lower end.
    pub fn log(name: &str) -> Self {
        Self {
            log: true,
            ..Self::linear(name)
        }
    }

    /// An axis with one labelled place at each of 0, 1, 2, … Every name is shown: wrapped, turned
    /// upright, or numbered with a key under the chart. Only consecutive integers are thinned out.
    pub fn categories(name: &str, labels: impl IntoIterator<Item = impl ToString>) -> Self {
        let ticks: Vec<_> = (0..).map(f64::from).zip(labels).collect();
        Self::linear(name)
            .range(-0.5, ticks.len() as f64 - 0.5)
            .ticks(ticks)
    }

    /// Shows this range and no more. Curves are cut where they leave it. An end that the axis
    /// cannot show, such as NaN, or zero on a logarithmic one, is taken from the marks.
    pub fn range(mut self, low: f64, high: f64) -> Self {
        self.range = (low, high);
        self
    }

    /// Labels these places, instead of round numbers.
    pub fn ticks(mut self, ticks: impl IntoIterator<Item = (f64, impl ToString)>) -> Self {
        let ticks = ticks.into_iter().map(|(at, label)| (at, label.to_string()));
        self.ticks = Some(ticks.collect());
        self
    }

    /// Makes this the lowest labelled place. On a logarithmic axis, zeros can be drawn there.
    pub fn floor(mut self, at: f64, label: &str) -> Self {
        self.floor = Some((at, label.to_owned()));
        self
    }

    /// Settles the range, given every value that the chart holds along this axis.
    pub(crate) fn scale(&self, values: impl Iterator<Item = f64>) -> Scale {
        let mut scale = Scale {
            log: self.log,
            low: 0.0,
            high: 1.0,
        };
        let straight = |value: f64| Some(scale.straighten(value)).filter(|v| v.is_finite());
        let (low, high) = self.range;
        let ends = match [low, high].map(straight) {
            [Some(low), Some(high)] => vec![low, high],
            [low, high] => {
                let within = |&v: &f64| low.is_none_or(|l| v >= l) && high.is_none_or(|h| v <= h);
                let values = values.filter_map(straight).filter(within);
                values.chain(low).chain(high).collect()
            }
        };
        let ends = || ends.iter().copied();
        if let (Some(least), Some(most)) = (ends().reduce(f64::min), ends().reduce(f64::max)) {
            // A narrower range would show only rounding error, under labels of 17 digits.
            let size = least.abs().max(if self.log { 1.0 } else { 1e-296 });
            let pad = |end: f64| match half_span(least, most) {
                half if half > 1e-10 * size => straight(end).map_or(0.08 * half, |_| 0.0),
                _ if self.log || size <= 1e-296 => 0.5,
                _ => size / 2.0,
            };
            (scale.low, scale.high) = (
                (least - pad(low)).max(f64::MIN),
                (most + pad(high)).min(f64::MAX),
            );
        }
        scale
    }

    /// How many names it has, each of which must be shown. Consecutive integers are no names.
    pub(crate) fn name_count(&self) -> usize {
        let integer = |tick: &(f64, String)| tick.1.parse::<i32>().ok().map(i64::from);
        let counts = |pair: &[(f64, String)]| matches!((integer(&pair[0]), integer(&pair[1])), (Some(a), Some(b)) if b == a + 1);
        let ticks = self.ticks.as_deref().unwrap_or_default();
        if ticks.len() > 1 && ticks.windows(2).all(counts) {
            0
        } else {
            ticks.len()
        }
    }

    /// The label that it was given for just this value, or nothing.
    pub(crate) fn label_at(&self, value: f64) -> &str {
        let mut given = self.floor.iter().chain(self.ticks.iter().flatten());
        given.find(|it| it.0 == value).map_or("", |it| &it.1)
    }

    /// At most about `room` labelled places within the scale, as fractions of its length.
    pub(crate) fn labels(&self, scale: Scale, room: f64) -> Vec<(f64, String)> {
        let mut ticks = match &self.ticks {
            Some(ticks) => ticks.clone(),
            None if scale.log && scale.high - scale.low >= 0.7 => decades(scale, room),
            None => round_numbers(scale.ends(), room),
        };
        if let Some(floor) = &self.floor {
            ticks.retain(|tick| scale.fraction(tick.0) > scale.fraction(floor.0) + 0.1);
            ticks.insert(0, floor.clone());
        }
        ticks
            .into_iter()
            .map(|(at, label)| (scale.fraction(at), label))
            .filter(|(fraction, _)| (-1e-9..=1.0 + 1e-9).contains(fraction))
            .collect()
    }
}

/// An axis whose range is settled. On a logarithmic one, `low` and `high` are exponents.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Scale {
    pub log: bool,
    low: f64,
    high: f64,
}

impl Scale {
    fn straighten(self, value: f64) -> f64 {
        match self.log {
            true if value <= 0.0 => f64::NEG_INFINITY,
            true => value.log10(),
            false => value,
        }
    }

    /// The values at its two ends.
    fn ends(self) -> (f64, f64) {
        match self.log {
            true => (10_f64.powf(self.low), 10_f64.powf(self.high)),
            false => (self.low, self.high),
        }
    }

    /// 0 at the lower end and 1 at the upper. Infinite values come out merely far away.
    pub(crate) fn fraction(self, value: f64) -> f64 {
        (half_span(self.low, self.straighten(value)) / self.half_span()).clamp(-1e9, 1e9)
    }

    pub(crate) fn half_span(self) -> f64 {
        half_span(self.low, self.high)
    }

    /// The scale, grown about its middle if half its span is less than `half`.
    pub(crate) fn at_least(self, half: f64) -> Self {
        let more = (half - self.half_span()).max(0.0);
        Self {
            low: (self.low - more).max(f64::MIN),
            high: (self.high + more).min(f64::MAX),
            ..self
        }
    }
}

/// The axes that a chart keeps while one of its handles is dragged.
#[derive(Debug, Clone, Copy)]
pub struct Window {
    /// The values at the left and right edges.
    pub x: (f64, f64),
    /// The values at the bottom and top edges.
    pub y: (f64, f64),
    /// Whether x is logarithmic.
    pub log_x: bool,
    /// Whether y is logarithmic.
    pub log_y: bool,
}

/// The part of the page that a chart's two scales span.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Frame {
    pub area: Area,
    pub x: Scale,
    pub y: Scale,
}

impl Frame {
    /// The area's left, top, right and bottom, and then each scale, with a space before each number.
    pub(crate) fn text(self) -> String {
        let Self { area, x, y } = self;
        let scales = [x, y].map(|it| [f64::from(it.log), it.low, it.high]);
        let edges = [area.left, area.top, area.right, area.bottom];
        // The small bias keeps rounding error from deciding the last digit.
        let number = |x: &f64| format!(" {:.5e}", x * (1.0 + 1e-9));
        edges
            .iter()
            .chain(scales.as_flattened())
            .map(number)
            .collect()
    }

    /// Reads [`Frame::text`], unless its digits cannot tell the ends of a scale apart.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let numbers: Vec<f64> = text.split(' ').flat_map(str::parse).collect();
        let numbers @ [left, top, right, bottom, ..] = <[f64; 10]>::try_from(numbers).ok()?;
        let [x, y] = [4, 7].map(|k| Scale {
            log: numbers[k] == 1.0,
            low: numbers[k + 1],
            high: numbers[k + 2],
        });
        let area = Area::at((left, top), right - left, bottom - top);
        (x.low < x.high && y.low < y.high).then_some(Self { area, x, y })
    }

    pub(crate) fn window(self) -> Window {
        Window {
            x: self.x.ends(),
            y: self.y.ends(),
            log_x: self.x.log,
            log_y: self.y.log,
        }
    }

    pub(crate) fn place(self, (x, y): Point) -> Point {
        (
            self.area.left + self.x.fraction(x) * self.area.width(),
            self.area.bottom - self.y.fraction(y) * self.area.height(),
        )
    }
}

/// Unlike the whole span, half of it cannot overflow.
fn half_span(low: f64, high: f64) -> f64 {
    high / 2.0 - low / 2.0
}

/// Multiples of 1, 2 or 5 times a power of ten.
fn round_numbers((low, high): (f64, f64), room: f64) -> Vec<(f64, String)> {
    // With less room than this, a range could hold a single round number.
    let room = room.max(5.0);
    let least = half_span(low, high) / room * 2.0;
    let power = 10_f64.powf(least.log10().floor());
    let step = power
        * [1.0, 2.0, 5.0]
            .into_iter()
            .find(|m| m * power >= least)
            .unwrap_or(10.0);
    let digits = ((low.abs().max(high.abs()) / step).log10() + 2.0).clamp(1.0, 17.0) as usize;
    let first = (low / step - 1e-9).ceil();
    let places = (0..=room as u32 + 3).map(|k| (first + f64::from(k)) * step);
    places.map(|at| (at, significant(at, digits))).collect()
}

/// Powers of ten, with 2 and 5 between them where there is room.
fn decades(scale: Scale, room: f64) -> Vec<(f64, String)> {
    let span = scale.high - scale.low;
    let stride = (span / (1.3 * room.max(2.5))).ceil() as i32;
    let multiples: &[f64] = if span <= 1.5 || 3.0 * span <= room {
        &[1.0, 2.0, 5.0]
    } else {
        &[1.0]
    };
    let long = multiples.len() == 1 && (scale.low < -3.9 || scale.high > 4.9);
    let tick = |exponent: i32, multiple: f64| {
        let at = multiple * 10_f64.powf(f64::from(exponent));
        if long && !(0..=1).contains(&exponent) {
            (at, power_of_ten(exponent))
        } else {
            (at, significant(at, 1))
        }
    };
    (scale.low.floor() as i32..=scale.high.ceil() as i32)
        .filter(|exponent| exponent % stride == 0)
        .flat_map(|exponent| multiples.iter().map(move |&it| tick(exponent, it)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: &Axis, values: &[f64]) -> Vec<String> {
        let scale = axis.scale(values.iter().copied());
        axis.labels(scale, 5.0)
            .into_iter()
            .map(|(_, label)| label)
            .collect()
    }

    #[test]
    fn ticks_are_round_numbers() {
        assert_eq!(
            labels(&Axis::linear("").range(-0.4, 0.4), &[]),
            ["−0.4", "−0.2", "0", "0.2", "0.4"]
        );
        assert_eq!(
            labels(&Axis::log(""), &[0.1, 0.0, 100.0]),
            ["0.1", "1", "10", "100"]
        );
    }

    #[test]
    fn empty_flat_and_extreme_ranges_get_distinct_ticks() {
        let cases: [&[f64]; 7] = [
            &[],
            &[0.0],
            &[7.0],
            &[f64::NAN, 3.0],
            &[1e-300, 3e-300],
            &[f64::MIN, f64::MAX],
            &[1.0, 1.0 + 1e-12],
        ];
        for values in cases {
            for axis in [Axis::linear(""), Axis::log("")] {
                let labels = labels(&axis, values);
                assert!(!labels.is_empty(), "{values:?} on {axis:?}");
                assert!(
                    labels.windows(2).all(|pair| pair[0] != pair[1]),
                    "{labels:?}"
                );
            }
        }
    }
}
