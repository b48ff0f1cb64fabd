//! A point of a figure that the reader can drag on the site.

use report::words::harmless;

use crate::area::Point;
use crate::axis::Frame;

/// A point that sets parameters as it is dragged. It moves on rails, each a list of stops with the
/// value that a parameter takes there, so the page needs no mathematics to follow the pointer.
///
/// A parameter is named as in its notebook. One entry of it is `start[0]` or `keys[1][0]`, by row
/// and column, counted from 0.
///
/// ```
/// let angles = (0..=90).map(|degrees| f64::from(degrees).to_radians());
/// let tip = plot::Handle::new("The key", (1.0, 0.0))
///     .along("angle", angles.map(|a| (format!("{a:.3}"), (a.cos(), a.sin()))))
///     .stops_because("The key stays in the first quadrant.");
/// ```
#[derive(Debug, Clone)]
pub struct Handle {
    name: String,
    at: Point,
    reason: String,
    rails: Vec<Rail>,
}

#[derive(Debug, Clone)]
struct Rail {
    parameter: String,
    /// A coordinate that the rail leaves free is NaN.
    stops: Vec<(String, Point)>,
}

impl Handle {
    /// A handle at this point of a figure's first chart. A screen reader speaks its `name`.
    pub fn new(name: &str, at: (f64, f64)) -> Self {
        Self {
            name: name.to_owned(),
            at,
            reason: "That is the edge of the chart.".to_owned(),
            rails: Vec::new(),
        }
    }

    /// Lets it move along a path, on which each point has its value of the parameter.
    pub fn along(
        mut self,
        parameter: &str,
        stops: impl IntoIterator<Item = (impl ToString, (f64, f64))>,
    ) -> Self {
        let parameter = parameter.to_owned();
        let stops = Vec::from_iter(stops.into_iter().map(|(value, at)| (value.to_string(), at)));
        self.rails.push(Rail { parameter, stops });
        self
    }

    /// Lets it move anywhere within ±`reach`, in steps of `step`. Its coordinates are the two parameters.
    pub fn free(self, [x, y]: [&str; 2], reach: f64, step: f64) -> Self {
        let last = (reach / step).round().clamp(0.0, 1000.0) as i32;
        let values = || (-last..=last).map(move |k| f64::from(k) * step);
        // Three steps of 0.1 must be written as 0.3.
        let rounded = |value: f64| format!("{value:.9e}").parse::<f64>().unwrap_or(value);
        self.along(x, values().map(|it| (rounded(it), (it, f64::NAN))))
            .along(y, values().map(|it| (rounded(it), (f64::NAN, it))))
    }

    /// Gives the sentence that shows when it is pulled past the end of a rail.
    pub fn stops_because(mut self, sentence: &str) -> Self {
        self.reason = sentence.to_owned();
        self
    }

    /// The `Handle` of the site's `types.d.ts`. Places are thousandths of the chart, from its lower left.
    pub(crate) fn json(&self, frame: Frame) -> String {
        // The small bias keeps rounding error from deciding a half's way.
        let share = |share: f64| (!share.is_nan()).then(|| (1000.0 * share + 1e-4).round() as i64);
        let place = |(x, y): Point| [share(frame.x.fraction(x)), share(frame.y.fraction(y))];
        let is_inside = |at: Point| place(at).iter().flatten().all(|it| (0..=1000).contains(it));
        let pair = |at: Point| {
            let number = |it: Option<i64>| it.map_or("null".to_owned(), |it| it.to_string());
            place(at).map(number).join(",")
        };
        let rail = |rail: &Rail| {
            let stops = rail.stops.iter().filter(|stop| is_inside(stop.1));
            let stop = |(value, at): &(String, Point)| format!("[{},{}]", string(value), pair(*at));
            let stops = Vec::from_iter(stops.map(stop)).join(",");
            let ends = [rail.stops.first(), rail.stops.last()]
                .map(|end| end.is_some_and(|it| is_inside(it.1)));
            let parameter = string(&rail.parameter);
            format!(r#"{{"parameter":{parameter},"stops":[{stops}],"ends":{ends:?}}}"#)
        };
        let rails = Vec::from_iter(self.rails.iter().map(rail)).join(",");
        let (name, at, reason) = (string(&self.name), pair(self.at), string(&self.reason));
        format!(r#"{{"name":{name},"at":[{at}],"reason":{reason},"rails":[{rails}]}}"#)
    }
}

/// Text as JSON. This is all that serde_json would do here, and every notebook would compile it.
fn string(text: &str) -> String {
    let escaped = harmless(text).replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{escaped}\"")
}
