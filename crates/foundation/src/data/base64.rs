//! Base64.

use super::NSData;
use super::stored::Storage;
use crate::prelude::*;
use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, PAD};

const CODEC: GeneralPurpose = GeneralPurpose::new(&STANDARD, PAD.with_decode_allow_trailing_bits(true));

const LINES_OF_64: usize = 1;
const LINES_OF_76: usize = 2;
const CARRIAGE_RETURN: usize = 16;
const LINE_FEED: usize = 32;
const IGNORE_UNKNOWN: usize = 1;

fn encode(bytes: &[u8], options: usize) -> String {
    let line = match options & (LINES_OF_64 | LINES_OF_76) {
        LINES_OF_64 => 64,
        LINES_OF_76 => 76,
        _ => return CODEC.encode(bytes),
    };
    let ending = match options & (CARRIAGE_RETURN | LINE_FEED) {
        CARRIAGE_RETURN => "\r",
        LINE_FEED => "\n",
        _ => "\r\n",
    };
    bytes.chunks(line / 4 * 3).map(|line| CODEC.encode(line)).collect::<Vec<_>>().join(ending)
}

fn decode(text: &[u8], options: usize) -> Option<Storage> {
    let is_known = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
    let bytes = match options & IGNORE_UNKNOWN {
        0 => CODEC.decode(text),
        _ => CODEC.decode(text.iter().copied().filter(is_known).collect::<Vec<_>>()),
    };
    bytes.ok().map(Storage::Own)
}

methods!(
    impl NSData {
        fn initWithBase64EncodedString_options(&self, text: &NSString, options: usize) -> Option<Owned<Self>> {
            let storage = decode(text.text().units().to_utf8().as_bytes(), options)?;
            Some(self.init_holding(storage))
        }

        fn initWithBase64EncodedData_options(&self, text: &NSData, options: usize) -> Option<Owned<Self>> {
            Some(self.init_holding(decode(text.contents(), options)?))
        }

        fn base64EncodedStringWithOptions(&self, options: usize) -> Owned<NSString> {
            NSString::from_utf8(&encode(self.contents(), options))
        }

        fn base64EncodedDataWithOptions(&self, options: usize) -> Owned<Self> {
            Self::from_vec(encode(self.contents(), options).into())
        }
    }
);
