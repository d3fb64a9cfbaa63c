//! Turns a stream of bytes into text. The crate `chardetng` detects the encoding, and `encoding_rs`
//! decodes it.

use std::{fmt, str::FromStr};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::lines::MAX_LINE_BYTES;
use crate::{Error, Result, error::invalid};

/// The most bytes that are collected before an encoding is chosen.
const MAX_SAMPLE_BYTES: usize = MAX_LINE_BYTES;

/// The most ASCII letters that are held back to be part of the detector's sample.
const MAX_HELD_LETTERS: usize = 99;

/// A text encoding. Parse one from a label such as `utf-8`, `gbk`, `latin1` or `utf-16le`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// Decodes `bytes` as a [`Reader`](crate::Reader) would.
    ///
    /// The encoding is that of a byte-order mark, or else the `known` one, or else it is detected.
    /// Invalid bytes become U+FFFD, and zero bytes are dropped.
    pub fn decode(bytes: &[u8], known: Option<Self>) -> String {
        let mut text = String::new();
        Decoder::new(known).decode(&mut bytes.to_vec(), true, &mut text);
        text.replace('\0', "")
    }
}

/// Parses a label of the WHATWG Encoding Standard, such as `gbk` or `latin1`.
impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(
            || invalid!("{label:?} is not a known encoding; write one such as gbk or latin1"),
        )
    }
}

/// Writes the encoding's standard name, such as `GBK` or `windows-1252`.
impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

/// A streaming decoder that puts off choosing an encoding for as long as the input is ASCII.
#[derive(Default)]
pub(crate) struct Decoder {
    /// The decoder for the chosen encoding, or `None` until one is chosen.
    chosen: Option<encoding_rs::Decoder>,
    /// The detected encoding, if it is only a guess: it is not UTF-8, and no byte-order mark gave
    /// it.
    pub guess: Option<Encoding>,
    /// Whether any bytes have failed to decode.
    pub has_errors: bool,
}

impl Decoder {
    /// Makes a decoder for the given encoding, or one that detects the encoding.
    pub fn new(encoding: Option<Encoding>) -> Self {
        Self { chosen: encoding.map(|encoding| encoding.0.new_decoder()), ..Self::default() }
    }

    /// Removes from `bytes` all that can be decoded now, and appends it to `text`. `is_complete`
    /// says that no more bytes will follow.
    pub fn decode(&mut self, bytes: &mut Vec<u8>, is_complete: bool, text: &mut String) {
        if self.chosen.is_none() {
            move_ascii_prefix(bytes, text);
            self.detect(&bytes[..bytes.len().min(MAX_SAMPLE_BYTES)], is_complete);
        }
        if let Some(decoder) = &mut self.chosen {
            // The decoder never grows the string. One byte becomes at most three bytes of UTF-8,
            // and an unfinished character may be left over from the last call.
            text.reserve(3 * bytes.len() + 16);
            let (_, _, had_errors) = decoder.decode_to_string(bytes, text, is_complete);
            self.has_errors |= had_errors;
            bytes.clear();
        }
    }

    /// Chooses the encoding, unless it is better to wait for a longer sample.
    ///
    /// A whole line of valid UTF-8 decides at once, because a program that wrote it to a pipe may
    /// be waiting for the answer. Other text waits until the sample is full or the input ends.
    fn detect(&mut self, sample: &[u8], is_complete: bool) {
        let has_bom = encoding_rs::Encoding::for_bom(sample).is_some();
        let last_line_end = sample.iter().rposition(|byte| b"\r\n".contains(byte));
        let whole_lines = &sample[..last_line_end.unwrap_or(0)];
        let is_certain =
            has_bom || (!whole_lines.is_empty() && str::from_utf8(whole_lines).is_ok());
        if !is_certain && !is_complete && sample.len() < MAX_SAMPLE_BYTES {
            return;
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(if is_certain { whole_lines } else { sample }, false);
        let encoding = detector.guess(None, Utf8Detection::Allow);
        if encoding != encoding_rs::UTF_8 && !has_bom {
            self.guess = Some(Encoding(encoding));
        }
        // This decoder switches to the encoding of a byte-order mark, if it finds one.
        self.chosen = Some(encoding.new_decoder());
    }
}

/// Moves the ASCII at the front of `bytes` to `text`, since it needs no choice of encoding. Letters
/// at the end of it stay, because the letters before an accented one are evidence for the detector.
fn move_ascii_prefix(bytes: &mut Vec<u8>, text: &mut String) {
    let ascii = &bytes[..encoding_rs::Encoding::ascii_valid_up_to(bytes)];
    let last_bytes = ascii.iter().rev().take(MAX_HELD_LETTERS);
    let held_letters = last_bytes.take_while(|byte| byte.is_ascii_alphabetic()).count();
    let moved = ascii.len() - held_letters;
    text.push_str(str::from_utf8(&ascii[..moved]).unwrap_or_default());
    bytes.drain(..moved);
}
