//! A picture's pixels, as they look when it is laid on white paper.

use image::DynamicImage;

/// About the most pixels of a picture's border that are looked at to find its background colour. Of
/// a longer border, only evenly spaced pixels are taken.
const MAX_BORDER_SAMPLES: usize = 1 << 18;

/// A colour in a picture that is read as a shape: its red, green and blue.
#[derive(Clone, Copy)]
pub(super) struct Colour([u8; 3]);

impl Colour {
    pub(super) const BLACK: Self = Self([0; 3]);
    pub(super) const WHITE: Self = Self([u8::MAX; 3]);

    /// How light this colour looks, from 0 to 255. The eye is most sensitive to green.
    pub(super) fn lightness(self) -> u8 {
        let [red, green, blue] = self.0.map(u32::from);
        ((54 * red + 183 * green + 19 * blue) / 256) as u8
    }

    /// The largest difference in any channel. By this measure yellow is as far from white as black
    /// is.
    pub(super) fn distance(self, other: Self) -> u8 {
        let difference = |channel: usize| self.0[channel].abs_diff(other.0[channel]);
        difference(0).max(difference(1)).max(difference(2))
    }

    /// How colourful this colour is: its distance from the grey of the same lightness.
    pub(super) fn tint(self) -> u8 {
        self.distance(Self([self.lightness(); 3]))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Pixel {
    colour: Colour,
    pub(super) opacity: u8,
}

impl Pixel {
    /// The pixel whose `channels` are grey, or red, green and blue. An opacity may follow either.
    #[inline]
    fn new(channels: &[u8]) -> Self {
        let (colour, opacity) = match *channels {
            [grey] => ([grey; 3], u8::MAX),
            [grey, opacity] => ([grey; 3], opacity),
            [red, green, blue] => ([red, green, blue], u8::MAX),
            [red, green, blue, opacity] => ([red, green, blue], opacity),
            _ => unreachable!("a pixel has from one to four channels"),
        };
        Self {
            colour: Colour(colour),
            opacity,
        }
    }

    #[inline]
    pub(super) fn on_white(self) -> Colour {
        if self.opacity == u8::MAX {
            return self.colour;
        }
        Colour(self.colour.0.map(|channel| {
            let darkness = u16::from(u8::MAX - channel);
            let shown = darkness * u16::from(self.opacity) / 255;
            u8::MAX - shown as u8
        }))
    }
}

/// A decoded picture that is to be read as a shape, with 8 bits to a channel. A grey picture stays
/// grey, since a vast one would take up to four times the memory in colour.
pub(super) struct Pixels {
    bytes: Vec<u8>,
    channels: usize,
    cols: usize,
}

impl Pixels {
    pub(super) fn new(picture: DynamicImage) -> Self {
        let cols = picture.width() as usize;
        let channels = usize::from(picture.color().channel_count());
        let bytes = match channels {
            1 => picture.into_luma8().into_raw(),
            2 => picture.into_luma_alpha8().into_raw(),
            3 => picture.into_rgb8().into_raw(),
            _ => picture.into_rgba8().into_raw(),
        };
        Self {
            bytes,
            channels,
            cols,
        }
    }

    pub(super) fn cols(&self) -> usize {
        self.cols
    }

    pub(super) fn len(&self) -> usize {
        self.bytes.len() / self.channels
    }

    /// What `measure` gives for each pixel, in reading order.
    pub(super) fn map<T>(&self, measure: impl Fn(Pixel) -> T) -> Vec<T> {
        // A loop for each number of channels lets the compiler measure many pixels at once.
        match self.channels {
            1 => self.map_with_channels::<1, T>(measure),
            2 => self.map_with_channels::<2, T>(measure),
            3 => self.map_with_channels::<3, T>(measure),
            _ => self.map_with_channels::<4, T>(measure),
        }
    }

    fn map_with_channels<const CHANNELS: usize, T>(&self, measure: impl Fn(Pixel) -> T) -> Vec<T> {
        let (pixels, _) = self.bytes.as_chunks::<CHANNELS>();
        pixels
            .iter()
            .map(|channels| measure(Pixel::new(channels)))
            .collect()
    }

    /// The number of pixels that are over half opaque.
    pub(super) fn count_opaque(&self) -> usize {
        let has_opacity = self.channels.is_multiple_of(2);
        if !has_opacity {
            return self.len();
        }
        self.bytes
            .chunks_exact(self.channels)
            .filter(|pixel| pixel[self.channels - 1] > u8::MAX / 2)
            .count()
    }

    /// The colours along the picture's four edges, as they look on white. A very long border is
    /// sampled at even intervals.
    pub(super) fn border(&self) -> Vec<Colour> {
        let cols = self.cols;
        let rows = self.len() / cols;
        let stride = (2 * (rows + cols)).div_ceil(MAX_BORDER_SAMPLES);
        let sides = (0..rows)
            .step_by(stride)
            .flat_map(|y| [y * cols, y * cols + cols - 1]);
        let top = (0..cols).step_by(stride);
        let bottom = top.clone().map(|x| (rows - 1) * cols + x);
        sides
            .chain(top)
            .chain(bottom)
            .map(|index| self.at(index).on_white())
            .collect()
    }

    fn at(&self, index: usize) -> Pixel {
        Pixel::new(&self.bytes[index * self.channels..][..self.channels])
    }
}
