//! What each of 64 bytes is, as a bit in one of a few masks.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};

pub(super) const BLOCK_BYTES: usize = 64;

/// The bytes of a block and the one after them, since a number or a space may take two.
pub(super) type Block = [u8; BLOCK_BYTES + 1];

/// How a text writes its white space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spacing {
    /// As itself.
    Literal,
    /// Also as `\n`, `\r` and `\t`, as a cell or a JSON string may.
    MaybeEscaped,
}

/// Bit `i` of each stands for byte `i` of a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Masks {
    pub(super) digits: u64,
    /// Line ends count among these.
    pub(super) spaces: u64,
    pub(super) line_ends: u64,
    /// The first bytes of the spaces that take two. Their second bytes are in no mask.
    pub(super) wide_spaces: u64,
}

/// No two of these bytes share their low four bits, so one lookup by those tests for them all.
const fn by_low_bits(bytes: &[u8]) -> [u8; 16] {
    let mut table = [0xFF; 16];
    table[15] = 0;
    let mut index = 0;
    while index < bytes.len() {
        table[bytes[index] as usize % 16] = bytes[index];
        index += 1;
    }
    table
}

const SPACES: [u8; 16] = by_low_bits(b" \t\n\r");
const LINE_ENDS: [u8; 16] = by_low_bits(b"\n\r");
const NO_BREAK_SPACE: [u8; 2] = [0xC2, 0xA0];

/// Each lane's entry in the table. The lanes must be below 16.
#[inline(always)]
pub(super) fn look_up<S: Simd>(simd: S, table: [u8; 16], lanes: u8x64<S>) -> u8x64<S> {
    u8x64::block_splat(u8x16::load_array(simd, table)).swizzle_dyn_within_blocks(lanes)
}

impl Masks {
    /// The masks of the digits, and of the spaces that take one byte.
    #[inline(always)]
    pub(super) fn of<S: Simd>(simd: S, block: &Block) -> Self {
        let bytes = u8x64::from_slice(simd, &block[..BLOCK_BYTES]);
        let low_bits = bytes & 0x0F;
        Self {
            digits: (bytes - b'0').simd_le(9).to_bitmask(),
            spaces: look_up(simd, SPACES, low_bits).simd_eq(bytes).to_bitmask(),
            line_ends: look_up(simd, LINE_ENDS, low_bits).simd_eq(bytes).to_bitmask(),
            wide_spaces: 0,
        }
    }

    /// Whether a space of two bytes could start with this one.
    #[inline(always)]
    pub(super) fn may_start_wide_space(byte: u8) -> bool {
        byte == b'\\' || byte == NO_BREAK_SPACE[0]
    }

    /// Adds the no-break spaces and the escapes, which few texts have.
    #[inline(always)]
    pub(super) fn add_wide_spaces<S: Simd>(&mut self, simd: S, block: &Block, spacing: Spacing) {
        let first = u8x64::from_slice(simd, &block[..BLOCK_BYTES]);
        let second = u8x64::from_slice(simd, &block[1..]);
        let mut wide = first.simd_eq(NO_BREAK_SPACE[0]) & second.simd_eq(NO_BREAK_SPACE[1]);
        if spacing == Spacing::MaybeEscaped {
            let backslashes = first.simd_eq(b'\\');
            let line_ends = backslashes & (second.simd_eq(b'n') | second.simd_eq(b'r'));
            wide = wide | line_ends | backslashes & second.simd_eq(b't');
            self.line_ends |= line_ends.to_bitmask();
        }
        self.wide_spaces = wide.to_bitmask();
        self.spaces |= self.wide_spaces;
    }
}

impl Spacing {
    /// The place of the first byte from `at` on that is in none of the masks of spaces.
    #[inline]
    pub(crate) fn skip(self, text: &[u8], mut at: usize) -> usize {
        loop {
            at += match text[at..] {
                [b' ' | b'\t' | b'\n' | b'\r', ..] => 1,
                [0xC2, 0xA0, ..] => 2,
                [b'\\', b'n' | b'r' | b't', ..] if self == Self::MaybeEscaped => 2,
                _ => return at,
            };
        }
    }
}
