//! A map of rooms as a picture.

mod dot;
mod svg;
