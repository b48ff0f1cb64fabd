//! Places on the page.

pub(crate) type Point = (f64, f64);

/// A rectangle of the page, in pixels from its top left corner.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    pub(crate) fn at((left, top): Point, width: f64, height: f64) -> Self {
        Self {
            left,
            top,
            right: left + width,
            bottom: top + height,
        }
    }

    pub(crate) fn around((x, y): Point, width: f64, height: f64) -> Self {
        Self::at((x - width / 2.0, y - height / 2.0), width, height)
    }

    pub(crate) fn grown(self, margin: f64) -> Self {
        let [width, height] = [self.width(), self.height()].map(|side| side + 2.0 * margin);
        Self::around(self.centre(), width, height)
    }

    pub(crate) fn width(self) -> f64 {
        self.right - self.left
    }

    pub(crate) fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub(crate) fn centre(self) -> Point {
        (
            self.left.midpoint(self.right),
            self.top.midpoint(self.bottom),
        )
    }

    pub(crate) fn contains(self, (x, y): Point) -> bool {
        let slack = 0.05;
        (self.left - slack..=self.right + slack).contains(&x)
            && (self.top - slack..=self.bottom + slack).contains(&y)
    }

    pub(crate) fn clamp(self, (x, y): Point) -> Point {
        (
            x.max(self.left).min(self.right),
            y.max(self.top).min(self.bottom),
        )
    }

    pub(crate) fn outline(self) -> [Point; 5] {
        let (top_left, bottom_right) = ((self.left, self.top), (self.right, self.bottom));
        let (top_right, bottom_left) = ((self.right, self.top), (self.left, self.bottom));
        [top_left, top_right, bottom_right, bottom_left, top_left]
    }
}
