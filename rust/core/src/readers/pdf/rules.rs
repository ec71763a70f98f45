//! The straight lines that a page draws, level or upright, which may be those of a table.

use hayro_font::kurbo::Point;

use super::Turn;

/// In points. A thinner bar is a line, and lines that are nearer to each other are one.
pub(super) const THICKNESS: f32 = 3.0;
const MAX_SLANT: f64 = 0.8;

/// In the page's own coordinates.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    ends: [Point; 2],
    /// The edge of a filled area, and no line that is drawn.
    is_edge: bool,
}

/// The path that is being built.
#[derive(Default)]
pub(super) struct Path {
    start: Point,
    current: Point,
    /// Where the sides of the part that is open start among `sides`.
    first_side: usize,
    /// Each with whether its part is no thicker than a line.
    sides: Vec<([Point; 2], bool)>,
    is_curved: bool,
}

impl Path {
    pub fn move_to(&mut self, point: Point) {
        self.end_part();
        (self.start, self.current) = (point, point);
    }

    pub fn line_to(&mut self, point: Point) {
        let step = point - self.current;
        if step.x.abs().min(step.y.abs()) <= MAX_SLANT {
            self.sides.push(([self.current, point], false));
        }
        self.current = point;
    }

    pub fn curve_to(&mut self, point: Point) {
        (self.current, self.is_curved) = (point, true);
    }

    pub fn close(&mut self) {
        self.line_to(self.start);
    }

    pub fn rectangle(&mut self, one: Point, other: Point) {
        self.move_to(one);
        [Point::new(other.x, one.y), other, Point::new(one.x, other.y), one]
            .into_iter()
            .for_each(|corner| self.line_to(corner));
    }

    fn end_part(&mut self) {
        let sides = &mut self.sides[self.first_side..];
        let spread = |of: fn(&Point) -> f64| {
            let places = || sides.iter().flat_map(|(ends, _)| ends).map(of);
            places().fold(f64::MIN, f64::max) - places().fold(f64::MAX, f64::min)
        };
        let is_thin = spread(|point| point.x).min(spread(|point| point.y)) <= THICKNESS.into();
        sides.iter_mut().for_each(|side| side.1 = is_thin);
        self.first_side = self.sides.len();
    }

    pub fn paint(&mut self, is_stroked: bool, strokes: &mut Vec<Stroke>) {
        self.end_part();
        // A filled shape with curves is a letter or a logo.
        if is_stroked || !self.is_curved {
            let long =
                self.sides.iter().filter(|([one, other], _)| one.distance_squared(*other) > 4.0);
            strokes.extend(
                long.map(|&(ends, is_thin)| Stroke { ends, is_edge: !is_stroked && !is_thin }),
            );
        }
        self.clear();
    }

    pub fn clear(&mut self) {
        self.sides.clear();
        (self.first_side, self.is_curved) = (0, false);
    }
}

/// On the upright page.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rule {
    /// Its height if it is level, and else its distance from the left.
    pub at: f32,
    pub from: f32,
    pub to: f32,
}

impl Rule {
    pub fn covers(&self, place: f32) -> bool {
        self.from - THICKNESS <= place && place <= self.to + THICKNESS
    }
}

/// Each list is in the order of `at`.
#[derive(Default)]
pub(super) struct Rules {
    pub level: Vec<Rule>,
    pub upright: Vec<Rule>,
}

impl Rules {
    /// The lines that are drawn, or with `takes_edges` also the edges of shaded areas.
    pub fn of(strokes: &[Stroke], turn: Turn, takes_edges: bool) -> Self {
        let mut rules = Self::default();
        for stroke in strokes.iter().filter(|stroke| takes_edges || !stroke.is_edge) {
            let [(x, y), (other_x, other_y)] =
                stroke.ends.map(|end| turn.upright(end.x as f32, end.y as f32));
            match (x - other_x).abs() > (y - other_y).abs() {
                true => rules.level.push(Rule { at: y, from: x.min(other_x), to: x.max(other_x) }),
                false => {
                    rules.upright.push(Rule { at: x, from: y.min(other_y), to: y.max(other_y) })
                }
            }
        }
        Self { level: joined(rules.level), upright: joined(rules.upright) }
    }

    /// Whether an upright rule stands between `left` and `right` at that `height`.
    pub fn parts(&self, left: f32, right: f32, height: f32) -> bool {
        let first = self.upright.partition_point(|rule| rule.at < left);
        let between = self.upright[first..].iter().take_while(|rule| rule.at <= right);
        between.into_iter().any(|rule| rule.from < height && height < rule.to)
    }
}

/// Programs draw a rule cell by cell, and a double rule as two.
fn joined(mut rules: Vec<Rule>) -> Vec<Rule> {
    rules.retain(|rule| (rule.at + rule.from + rule.to).is_finite());
    rules.sort_by(|one, other| one.at.total_cmp(&other.at));
    let (mut joined, mut rest) = (Vec::<Rule>::new(), &mut rules[..]);
    while let Some(&Rule { at, .. }) = rest.first() {
        let count = rest.partition_point(|rule| rule.at <= at + THICKNESS);
        let (aligned, first) = (rest.split_off_mut(..count).unwrap_or_default(), joined.len());
        aligned.sort_by(|one, other| one.from.total_cmp(&other.from));
        for rule in aligned {
            match joined[first..].last_mut() {
                Some(last) if last.covers(rule.from) => last.to = last.to.max(rule.to),
                _ => joined.push(Rule { at, ..*rule }),
            }
        }
    }
    joined.retain(|rule| rule.to - rule.from > 2.0 * THICKNESS);
    joined
}
