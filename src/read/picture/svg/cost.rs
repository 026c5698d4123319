//! Estimates the time and memory that resvg would take to draw a tree, and refuses too much.
//!
//! The walk follows resvg's own. A group with opacity, a clip, a mask or a filter is drawn on a
//! *layer* of its own, and so is the tile of a pattern. Memory is that of the layers that are open
//! at once. Time is counted in *work*, of which a unit is about a nanosecond. It is only counted and
//! never measured, so a file gets the same answer on every machine.

use resvg::tiny_skia::{self, IntSize, PathSegment, Point, Rect, Transform};
use resvg::usvg::filter::Filter;
use resvg::usvg::filtra_types::Primitive;
use resvg::usvg::{ClipPath, Group, Mask, Node, Opacity, Paint, Path, Stroke, Tree};

use super::{DRAWN_SIDE, too_complex};
use crate::Error;
use crate::support::memory;

const MAX_WORK: f32 = 4e9;

/// The most pixels in the layers that are open at once.
const MAX_OPEN_PIXELS: f32 = 64e6;
const BYTES_PER_PIXEL: f32 = 4.0;

/// The longest side of a filter's layer. resvg cuts it to five times the picture's side.
const MAX_FILTER_SIDE: f32 = 5.0 * DRAWN_SIDE as f32;

// The work for one pixel of each kind.
const OPAQUE_WORK: f32 = 0.3;
const TRANSLUCENT_WORK: f32 = 2.5;
const GRADIENT_WORK: f32 = 8.0;
const GRADIENT_STOP_WORK: f32 = 1.0;
const PATTERN_WORK: f32 = 80.0;
const LAYER_WORK: f32 = 8.0;
const FILTER_WORK: f32 = 6.0;
const LIGHTING_WORK: f32 = 60.0;
const OCTAVE_WORK: f32 = 40.0;
const KERNEL_ENTRY_WORK: f32 = 2.0;

/// The work of setting up any path, layer or step of a filter.
const SETUP_WORK: f32 = 2000.0;
/// The work of making one edge of an outline. It also keeps their memory within bounds.
const EDGE_WORK: f32 = 400.0;
/// The work of following an edge through one row of pixels.
const EDGE_ROW_WORK: f32 = 40.0;
/// The work for two edges that share a row. The edges of a row are kept sorted by insertion.
const EDGE_PAIR_WORK: f32 = 1.0;
/// The edges that a stroke has for each segment: its two sides, and those of a join or of caps.
const STROKE_EDGES: f32 = 4.0;

/// Fails if drawing `tree` through `transform` on `canvas` would take too much time or memory.
pub(super) fn check(tree: &Tree, transform: Transform, canvas: IntSize) -> Result<(), Error> {
    let mut cost = Cost::default();
    let nothing = Layer {
        transform,
        width: 0.0,
        height: 0.0,
        open_pixels: 0.0,
    };
    let layer = cost.open(nothing, canvas.width() as f32, canvas.height() as f32)?;
    cost.children(tree.root(), layer)?;
    memory::require((cost.most_open_pixels * BYTES_PER_PIXEL) as u64)
}

/// The pixels that are being drawn on.
#[derive(Clone, Copy)]
struct Layer {
    /// From the coordinates of what is drawn to this layer's pixels.
    transform: Transform,
    width: f32,
    height: f32,
    /// The pixels of this layer and of all that are open beneath it.
    open_pixels: f32,
}

impl Layer {
    fn pixels(self) -> f32 {
        self.width * self.height
    }

    /// This layer, for content that has the transform `inner` of its own.
    fn within(self, inner: Transform) -> Self {
        let transform = self.transform.pre_concat(inner);
        Self { transform, ..self }
    }

    /// The most pixels that a length of 1 can span.
    fn scale(self) -> f32 {
        let (across, down) = self.transform.get_scale();
        across.max(down)
    }

    /// The most pixels of this layer that `bounds` can cover.
    fn pixels_within(self, bounds: Rect) -> f32 {
        match bounds.transform(self.transform) {
            Some(bounds) => bounds.width().min(self.width) * bounds.height().min(self.height),
            None => self.pixels(),
        }
    }
}

#[derive(Default)]
struct Cost {
    work: f64,
    most_open_pixels: f32,
}

impl Cost {
    fn spend(&mut self, work: f32) -> Result<(), Error> {
        self.work += f64::from(work);
        if self.work.is_nan() || self.work > MAX_WORK.into() {
            return Err(too_complex("its paths and effects would take too long"));
        }
        Ok(())
    }

    /// Notes that `pixels` are open at once, and fails if they are too many.
    fn hold(&mut self, pixels: f32) -> Result<(), Error> {
        if pixels > MAX_OPEN_PIXELS {
            return Err(too_complex(
                "its layers and patterns would take too much memory",
            ));
        }
        self.most_open_pixels = self.most_open_pixels.max(pixels);
        Ok(())
    }

    /// Counts a new layer over `below`, and gives it.
    fn open(&mut self, below: Layer, width: f32, height: f32) -> Result<Layer, Error> {
        let mut layer = Layer {
            width: width.ceil(),
            height: height.ceil(),
            ..below
        };
        layer.open_pixels += layer.pixels();
        self.hold(layer.open_pixels)?;
        self.spend(SETUP_WORK + layer.pixels() * LAYER_WORK)?;
        Ok(layer)
    }

    fn children(&mut self, parent: &Group, layer: Layer) -> Result<(), Error> {
        for child in parent.children() {
            match child {
                Node::Group(group) => self.group(group, layer.within(group.transform()))?,
                Node::Path(path) => self.path(path, layer)?,
                // This build of usvg makes neither.
                Node::Image(_) | Node::Text(_) => {}
            }
        }
        Ok(())
    }

    fn group(&mut self, group: &Group, below: Layer) -> Result<(), Error> {
        if !group.should_isolate() {
            return self.children(group, below);
        }
        let layer = self.open_for_group(group, below)?;
        self.children(group, layer)?;
        for filter in group.filters() {
            self.filter(filter, layer)?;
        }
        if let Some(clip) = group.clip_path() {
            self.clip(clip, layer)?;
        }
        if let Some(mask) = group.mask() {
            self.mask(mask, layer)?;
        }
        Ok(())
    }

    /// Counts the layer on which `group` is drawn, and gives it. It is cut to the size of the layer
    /// `below`, unless a filter may need what lies beyond that.
    fn open_for_group(&mut self, group: &Group, below: Layer) -> Result<Layer, Error> {
        let bounds = group.layer_bounding_box();
        let Some(bounds) = bounds.and_then(|bounds| bounds.transform(below.transform)) else {
            return self.open(below, 0.0, 0.0);
        };
        if group.filters().is_empty() {
            let width = bounds.width().min(below.width);
            let height = bounds.height().min(below.height);
            return self.open(below, width, height);
        }
        let width = bounds.width().min(MAX_FILTER_SIDE);
        let height = bounds.height().min(MAX_FILTER_SIDE);
        self.open(below, width, height)
    }

    fn clip(&mut self, clip: &ClipPath, below: Layer) -> Result<(), Error> {
        let layer = self.open(below, below.width, below.height)?;
        self.clip_children(clip.root(), layer.within(clip.transform()))?;
        match clip.clip_path() {
            Some(next) => self.clip(next, layer),
            None => Ok(()),
        }
    }

    /// Counts the content of a clip. There, a group that is clipped itself takes a layer as large
    /// as `layer`, however small the group is.
    fn clip_children(&mut self, parent: &Group, layer: Layer) -> Result<(), Error> {
        for child in parent.children() {
            match child {
                Node::Group(group) => {
                    let mut inner = layer.within(group.transform());
                    if let Some(clip) = group.clip_path() {
                        inner = self.open(inner, layer.width, layer.height)?;
                        self.clip(clip, inner)?;
                    }
                    self.clip_children(group, inner)?;
                }
                Node::Path(path) => self.path(path, layer)?,
                Node::Image(_) | Node::Text(_) => {}
            }
        }
        Ok(())
    }

    fn mask(&mut self, mask: &Mask, below: Layer) -> Result<(), Error> {
        let layer = self.open(below, below.width, below.height)?;
        self.children(mask.root(), layer)?;
        match mask.mask() {
            Some(next) => self.mask(next, layer),
            None => Ok(()),
        }
    }

    fn filter(&mut self, filter: &Filter, mut layer: Layer) -> Result<(), Error> {
        for step in filter.nodes() {
            let passes = step.inputs.len().max(1) as f32;
            self.spend(passes * (SETUP_WORK + layer.pixels() * filter_work(&step.primitive)))?;
        }
        let (across, down) = layer.transform.get_scale();
        let bounds = filter.rect();
        let scale = filtra::Transform::new(across, down, -bounds.x() * across, -bounds.y() * down);
        let plan = filtra::Plan::new(filter, scale, layer.width as u32, layer.height as u32);
        // One more buffer is for a step's own use, as between the passes of a blur.
        let buffers = plan.buffer_count() + 1;
        layer.open_pixels += buffers as f32 * layer.pixels().max(plan.buffer_size() as f32);
        self.hold(layer.open_pixels)?;

        for step in filter.nodes() {
            if let Primitive::Image(content) = &step.primitive {
                self.children(content, layer)?;
            }
        }
        Ok(())
    }

    fn path(&mut self, path: &Path, layer: Layer) -> Result<(), Error> {
        if let Some(fill) = path.fill() {
            let pixels = layer.pixels_within(path.data().bounds());
            self.paint(fill.paint(), fill.opacity(), pixels, layer)?;
            self.scan(path.data(), 1.0, 0.0, layer)?;
        }
        match path.stroke() {
            Some(stroke) => self.stroke(path.data(), stroke, layer),
            None => Ok(()),
        }
    }

    fn stroke(
        &mut self,
        line: &tiny_skia::Path,
        stroke: &Stroke,
        layer: Layer,
    ) -> Result<(), Error> {
        let length: f32 = segments(line).map(|points| length_through(&points)).sum();
        let thickness = stroke.width().get() * layer.scale();
        let pixels = (length * layer.scale() + thickness) * (thickness + 1.0);
        self.paint(
            stroke.paint(),
            stroke.opacity(),
            pixels.min(layer.pixels()),
            layer,
        )?;

        let mut dashed = None;
        if let (Some(lengths), Some(dash)) = (stroke.dasharray(), stroke.to_tiny_skia().dash) {
            let period: f32 = lengths.iter().sum();
            let pieces = length / period * lengths.len() as f32;
            self.spend(pieces * STROKE_EDGES * EDGE_WORK)?;
            dashed = line.dash(&dash, layer.scale());
        }
        self.scan(
            dashed.as_ref().unwrap_or(line),
            STROKE_EDGES,
            thickness,
            layer,
        )
    }

    /// Counts the colouring of `pixels` of `layer` with `paint`.
    fn paint(
        &mut self,
        paint: &Paint,
        opacity: Opacity,
        pixels: f32,
        layer: Layer,
    ) -> Result<(), Error> {
        let gradient_work = |stops: usize| GRADIENT_WORK + stops as f32 * GRADIENT_STOP_WORK;
        let work = match paint {
            Paint::Color(_) if opacity == Opacity::ONE => OPAQUE_WORK,
            Paint::Color(_) => TRANSLUCENT_WORK,
            Paint::LinearGradient(gradient) => gradient_work(gradient.stops().len()),
            Paint::RadialGradient(gradient) => gradient_work(gradient.stops().len()),
            Paint::Pattern(pattern) => {
                let (across, down) = layer.within(pattern.transform()).transform.get_scale();
                let bounds = pattern.rect();
                let mut tile = self.open(layer, bounds.width() * across, bounds.height() * down)?;
                tile.transform = Transform::from_scale(across, down);
                self.children(pattern.root(), tile)?;
                PATTERN_WORK
            }
        };
        self.spend(SETUP_WORK + pixels * work)
    }

    /// Counts the following of `line` through the rows of pixels. Each of its segments has `edges`
    /// edges, and is `thickness` pixels thick. Where the line lies on the layer is ignored.
    fn scan(
        &mut self,
        line: &tiny_skia::Path,
        edges: f32,
        thickness: f32,
        layer: Layer,
    ) -> Result<(), Error> {
        self.spend(line.len() as f32 * edges * EDGE_WORK)?;
        let Some(bounds) = line.bounds().transform(layer.transform) else {
            return Ok(());
        };
        // The rows of a line that is taller than the layer wrap round.
        let rows = (bounds.height() + thickness).min(layer.height) as usize + 1;
        let mut edges_in_row = vec![0.0_f32; rows];
        self.spend(rows as f32)?;
        for mut points in segments(line) {
            layer.transform.map_points(&mut points);
            let heights = points.map(|point| point.y - bounds.top());
            let top = heights.into_iter().fold(f32::MAX, f32::min);
            let bottom = heights.into_iter().fold(0.0, f32::max);
            let first = top as usize % rows;
            let span = ((bottom - top + thickness) as usize).min(rows - 1) + 1;

            let mut neighbours = 0.0_f32;
            for row in (first..rows).chain(0..first).take(span) {
                neighbours = neighbours.max(edges_in_row[row]);
                edges_in_row[row] += edges;
            }
            self.spend(edges * (span as f32 * EDGE_ROW_WORK + neighbours * EDGE_PAIR_WORK))?;
        }
        Ok(())
    }
}

/// The work for one pixel of one input to a step of a filter.
fn filter_work(step: &Primitive<Group>) -> f32 {
    let extra = match step {
        Primitive::Turbulence(noise) => noise.num_octaves.max(0) as f32 * OCTAVE_WORK,
        Primitive::ConvolveMatrix(matrix) => matrix.kernel.len() as f32 * KERNEL_ENTRY_WORK,
        Primitive::DiffuseLighting(_) | Primitive::SpecularLighting(_) => LIGHTING_WORK,
        _ => 0.0,
    };
    FILTER_WORK + extra
}

/// The four control points of each segment of `line`. A segment with fewer repeats its last.
fn segments(line: &tiny_skia::Path) -> impl Iterator<Item = [Point; 4]> {
    let mut start = Point::zero();
    let mut pen = Point::zero();
    line.segments().map(move |segment| {
        let points = match segment {
            PathSegment::MoveTo(to) => {
                start = to;
                [to; 4]
            }
            PathSegment::LineTo(to) => [pen, to, to, to],
            PathSegment::QuadTo(control, to) => [pen, control, to, to],
            PathSegment::CubicTo(first, second, to) => [pen, first, second, to],
            PathSegment::Close => [pen, start, start, start],
        };
        pen = points[3];
        points
    })
}

/// The length of the straight lines through `points`.
fn length_through(points: &[Point]) -> f32 {
    points
        .windows(2)
        .map(|pair| pair[0].distance(pair[1]))
        .sum()
}
