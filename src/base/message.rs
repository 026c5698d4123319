use std::fmt;
use std::ops::{Deref, Range};

use super::Advice;

/// A sentence for the user, which knows the settings that it names.
///
/// It displays, and can be used as a `str`, with each setting as the library's call.
///
/// ```
/// use tilehop::{Advice, Error, Order, Request};
///
/// let request = Request::new("1000000".parse()?).order(Order::Search);
/// let Err(Error::Limit(message)) = request.build() else { panic!("the board is too large to search") };
/// assert!(message.ends_with("use `order(snake)`"));
/// assert!(message.advice().eq([Advice::SnakeOrder]));
/// assert!(message.worded(|advice| format!("the {} menu", advice.name())).ends_with("use the order menu"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Message {
    text: String,
    /// Each setting, and the bytes of `text` that name it.
    advice: Vec<(Advice, Range<usize>)>,
}

impl Message {
    /// The settings that it names, in order.
    pub fn advice(&self) -> impl Iterator<Item = Advice> {
        self.advice.iter().map(|&(advice, _)| advice)
    }

    /// The sentence, with each setting as `word` puts it.
    pub fn worded(&self, word: impl Fn(Advice) -> String) -> String {
        let mut text = self.text.clone();
        for (advice, place) in self.advice.iter().rev() {
            text.replace_range(place.clone(), &word(*advice));
        }
        text
    }

    pub(crate) fn then(mut self, next: impl Into<Self>) -> Self {
        let (next, before) = (next.into(), self.text.len());
        let moved = |(advice, place): (Advice, Range<usize>)| {
            (advice, before + place.start..before + place.end)
        };
        self.advice.extend(next.advice.into_iter().map(moved));
        self.text += &next.text;
        self
    }
}

/// Joins pieces into a [`Message`]. A literal is a `format!` string, and any other piece is an [`Advice`], a
/// message or a string.
macro_rules! message {
    (@piece $text:literal) => { format!($text) };
    (@piece $piece:expr) => { $piece };
    ($($piece:expr),+ $(,)?) => {
        $crate::Message::default()$(.then($crate::base::message!(@piece $piece)))+
    };
}
pub(crate) use message;

impl From<Advice> for Message {
    fn from(advice: Advice) -> Self {
        let text = advice.to_string();
        Self {
            advice: vec![(advice, 0..text.len())],
            text,
        }
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self {
            text,
            advice: Vec::new(),
        }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}
