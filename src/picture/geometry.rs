//! Points and rectangles in a picture. `x` grows to the right, and `y` downwards.

/// A position, in pixels from the top left. It also serves as a size: the position of the bottom
/// right corner of something whose top left is the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Point {
    pub(super) x: f32,
    pub(super) y: f32,
}

impl Point {
    pub(super) const ORIGIN: Self = Self::new(0.0, 0.0);

    #[inline]
    pub(super) const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The greater of the two `x`, with the greater of the two `y`: the least size that holds both.
    pub(super) fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    /// The length of the straight line to `other`. Unlike `hypot`, a square root gives the same
    /// bits on every platform.
    pub(super) fn distance_to(self, other: Self) -> f32 {
        let run = other.x - self.x;
        let rise = other.y - self.y;
        (run * run + rise * rise).sqrt()
    }

    /// The square of the distance from here to the nearest point of the straight line that runs
    /// between `from` and `to`.
    #[inline]
    pub(super) fn squared_distance_to_line(self, from: Self, to: Self) -> f32 {
        let run = to.x - from.x;
        let rise = to.y - from.y;
        // A line of no length is a dot, and must not divide by zero.
        let squared_length = (run * run + rise * rise).max(f32::MIN_POSITIVE);
        // The nearest point of the line lies this fraction of the way along it.
        let along = (self.lead_over(from, to) / squared_length).clamp(0.0, 1.0);
        let x = self.x - from.x - along * run;
        let y = self.y - from.y - along * rise;
        x * x + y * y
    }

    /// How far this point lies ahead of `from`, for someone there who faces `to`, times the
    /// distance between those two. It is negative for a point behind. This is the dot product.
    #[inline]
    pub(super) fn lead_over(self, from: Self, to: Self) -> f32 {
        (self.x - from.x) * (to.x - from.x) + (self.y - from.y) * (to.y - from.y)
    }

    /// The point that lies the fraction `along` of the way from here to `to`, and then to the left
    /// of that line by `aside` times its length.
    pub(super) fn towards(self, to: Self, along: f32, aside: f32) -> Self {
        let run = to.x - self.x;
        let rise = to.y - self.y;
        Self {
            x: self.x + along * run + aside * rise,
            y: self.y + along * rise - aside * run,
        }
    }

    /// The point that lies the fraction `along` of the way along a parabola from here to `to`. The
    /// parabola's middle lies left of the straight line by `bend` times that line's length.
    pub(super) fn along_arc(self, to: Self, bend: f32, along: f32) -> Self {
        self.towards(to, along, 4.0 * bend * along * (1.0 - along))
    }
}

/// A rectangle in pixels, whose top left corner is at `x` and `y`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rect {
    pub(super) x: f32,
    pub(super) y: f32,
    pub(super) width: f32,
    pub(super) height: f32,
}

impl Rect {
    #[inline]
    pub(super) const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// The smallest rectangle that holds all of `points`, of which there must be at least one.
    pub(super) fn holding(points: &[Point]) -> Self {
        let mut least = points[0];
        let mut most = points[0];
        for &point in points {
            least = Point::new(least.x.min(point.x), least.y.min(point.y));
            most = most.max(point);
        }
        Self::new(least.x, least.y, most.x - least.x, most.y - least.y)
    }

    /// The square whose centre is `centre`, and whose sides are twice `reach` pixels long.
    pub(super) fn around(centre: Point, reach: f32) -> Self {
        Self::new(centre.x, centre.y, 0.0, 0.0).inset(-reach)
    }

    pub(super) const fn right(self) -> f32 {
        self.x + self.width
    }

    pub(super) const fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub(super) fn top_left(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The four corners, clockwise from the top left.
    pub(super) fn corners(self) -> [Point; 4] {
        [
            self.top_left(),
            Point::new(self.right(), self.y),
            Point::new(self.right(), self.bottom()),
            Point::new(self.x, self.bottom()),
        ]
    }

    pub(super) fn centre(self) -> Point {
        Point::new(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// The distance from `point` to the rectangle's outline, with the outline's corners rounded to
    /// `radius`. It is negative for a point inside.
    #[inline]
    pub(super) fn distance_to(self, point: Point, radius: f32) -> f32 {
        // These measure from a rectangle that is smaller by the radius on every side.
        let centre = self.centre();
        let x = (point.x - centre.x).abs() - self.width / 2.0 + radius;
        let y = (point.y - centre.y).abs() - self.height / 2.0 + radius;
        let outside = Point::ORIGIN.distance_to(Point::new(x.max(0.0), y.max(0.0)));
        let inside = x.max(y).min(0.0);
        outside + inside - radius
    }

    /// The rectangle with every side moved inwards `by` pixels, or outwards if that is negative.
    pub(super) fn inset(self, by: f32) -> Self {
        Self {
            x: self.x + by,
            y: self.y + by,
            width: self.width - 2.0 * by,
            height: self.height - 2.0 * by,
        }
    }
}
