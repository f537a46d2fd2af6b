//! From text to a byte for each of its numbers, whatever the white space between them.
//!
//! ```text
//!   text       1 2 ␣ 3 ␣ ␍ ␊ ␣ 7 ␣ ␣ 1
//!   digits     1 1 . 1 . . . . 1 . . 1
//!   starts     1 . . 1 . . . . 1 . . 1      a digit with none before it
//!   openers    . . . . . . . . 1 . . .      the first start after a line end
//!   numbers    12    3         7*    1      * has the bit `OPENS_LINE`
//! ```
//!
//! Every byte is taken for the start of a number, all 64 at once, and the true starts are then
//! packed together. That costs about one instruction and a half a byte, with no branch but the
//! loop's.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x16, u8x64};

/// The bit of a number that says that it is the first on its line.
pub(super) const OPENS_LINE: u8 = 0x80;

/// The numbers of the largest case that is taken, a grid of 32 × 32.
const MOST_NUMBERS: usize = 1 + 32 * 32;

/// Room for those, and for the whole vectors that are written and read past the last.
pub(super) type Room = [u8; MOST_NUMBERS + 2 * BLOCK_BYTES];

/// What a first digit of two is worth. A leading zero gives a number that no case allows.
const TENS: [u8; 16] = [100, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0];

/// For each mask of eight bits, eight bytes: the places of its set bits, counted from `first`.
const fn places_of_bits(first: u8) -> [u8; 8 * 257] {
    let mut table = [0; 8 * 257];
    let mut mask = 0;
    while mask < 256 {
        let mut bits: usize = mask;
        let mut found = 0;
        while bits != 0 {
            table[8 * mask + found] = first + bits.trailing_zeros() as u8;
            bits &= bits - 1;
            found += 1;
        }
        mask += 1;
    }
    table
}

/// The shuffles that pack the low half of 16 bytes, and the high half.
static PACKINGS: [[u8; 8 * 257]; 2] = [places_of_bits(0), places_of_bits(8)];

/// The numbers at the start of a text, read a block at a time.
///
/// They stop at any byte that is no digit or space, and at the third digit of a number.
pub(super) struct Numbers<'a> {
    text: &'a [u8],
    spacing: Spacing,
    room: &'a mut Room,
    /// How many have been read, before the last block and in all.
    count_before: usize,
    count: usize,
    /// The place of the next block.
    next: usize,
    /// These three are masks of the last block.
    digits: u64,
    wide_spaces: u64,
    starts: u64,
    /// Whether a line has ended since the last number.
    is_on_new_line: bool,
    /// The place in the last block at which the numbers stop, or 64.
    stop: usize,
}

impl<'a> Numbers<'a> {
    #[inline(always)]
    pub(super) fn new(text: &'a [u8], spacing: Spacing, room: &'a mut Room) -> Self {
        Self {
            text,
            spacing,
            room,
            count_before: 0,
            count: 0,
            next: 0,
            digits: 0,
            wide_spaces: 0,
            starts: 0,
            is_on_new_line: false,
            stop: BLOCK_BYTES,
        }
    }

    /// Those that have been read, and then bytes that mean nothing.
    #[inline(always)]
    pub(super) fn values(&self) -> &Room {
        self.room
    }

    /// Reads the first block, and gives the second number in it, which alone may have three digits.
    /// `None` if that opens a line or has a leading zero.
    #[inline(always)]
    pub(super) fn begin<S: Simd>(&mut self, simd: S) -> Option<usize> {
        let third_digit = self.read_block::<S, true>(simd);
        let two_digits = Some(usize::from(self.room[1])).filter(|&value| value < 100)?;
        Some(third_digit.map_or(two_digits, |digit| 10 * two_digits + usize::from(digit - b'0')))
    }

    /// Whether so many have been read.
    #[inline(always)]
    pub(super) fn has(&self, count: usize) -> bool {
        self.count >= count
    }

    /// Whether the end of the text is what has stopped them.
    #[inline(always)]
    pub(super) fn has_run_out(&self) -> bool {
        self.stop < BLOCK_BYTES && self.next - BLOCK_BYTES + self.stop >= self.text.len()
    }

    /// Reads on until there are `count`, at most [`MOST_NUMBERS`], and gives the place after the
    /// first two digits of the last of those. `None` if they stop before that.
    #[inline(always)]
    pub(super) fn read_to<S: Simd>(&mut self, simd: S, count: usize) -> Option<usize> {
        while self.count < count {
            if self.stop < BLOCK_BYTES {
                return None;
            }
            self.read_block::<S, false>(simd);
        }
        let last = self.next - BLOCK_BYTES + nth_bit(self.starts, count - self.count_before - 1);
        Some(last + 1 + usize::from(self.room[count - 1] & !OPENS_LINE >= 10))
    }

    /// In the first block, it gives any third digit of the second number.
    #[inline(always)]
    fn read_block<S: Simd, const IS_FIRST: bool>(&mut self, simd: S) -> Option<u8> {
        let rest = &self.text[self.next..];
        let filled;
        let block: &VectorBytes = match rest.first_chunk() {
            Some(block) => block,
            None => {
                filled = filled_with_zeros(rest);
                &filled
            }
        };
        let mut masks = Masks::of(simd, block);
        masks.spaces |= self.wide_spaces >> 63;
        let others = !(masks.digits | masks.spaces);
        if others != 0 && Masks::may_start_wide_space(block[others.trailing_zeros() as usize]) {
            masks.add_wide_spaces(simd, block, self.spacing);
            masks.spaces |= masks.wide_spaces << 1;
        }

        let digits = masks.digits;
        let after_digit = digits << 1 | self.digits >> 63;
        let starts = digits & !after_digit;
        let mut third_digits = digits & after_digit & (digits << 2 | self.digits >> 62);
        let mut spared = None;
        if IS_FIRST && third_digits != 0 {
            let later_starts = starts & starts.wrapping_sub(1);
            let of_second = third_digits & (later_starts & later_starts.wrapping_neg()) << 2;
            spared = (of_second != 0).then(|| block[of_second.trailing_zeros() as usize]);
            third_digits ^= of_second;
        }
        let stops = !(digits | masks.spaces) | third_digits;

        // Adding a line end to a run of ones carries it to the first digit after the run.
        let (carried, first_carry) = (!digits).overflowing_add(masks.line_ends);
        let (carried, second_carry) = carried.overflowing_add(self.is_on_new_line.into());
        let openers = mask8x64::from_bitmask(simd, carried);
        let marks = openers.select(u8x64::splat(simd, OPENS_LINE), u8x64::splat(simd, 0));

        self.starts = starts & stops.wrapping_sub(1) & !stops;
        pack(simd, values_from(simd, block) | marks, self.starts, &mut self.room[self.count..]);
        self.count_before = self.count;
        self.count += self.starts.count_ones() as usize;
        self.next += BLOCK_BYTES;
        self.digits = digits;
        self.wide_spaces = masks.wide_spaces;
        self.is_on_new_line = first_carry | second_carry;
        self.stop = stops.trailing_zeros() as usize;
        spared
    }
}

#[cold]
fn filled_with_zeros(end_of_text: &[u8]) -> VectorBytes {
    let mut block = [0; BLOCK_BYTES + 1];
    block[..end_of_text.len()].copy_from_slice(end_of_text);
    block
}

/// For each digit, the number of one or two digits that it starts.
#[inline(always)]
fn values_from<S: Simd>(simd: S, block: &VectorBytes) -> u8x64<S> {
    let first = u8x64::from_slice(simd, &block[..BLOCK_BYTES]) & 0x0F;
    let second = u8x64::from_slice(simd, &block[1..]) - b'0';
    second.simd_le(9).select(look_up(simd, TENS, first) + second, first)
}

/// Writes the lanes that have a bit in `kept` side by side, eight at a time.
#[inline(always)]
fn pack<S: Simd>(simd: S, lanes: u8x64<S>, kept: u64, out: &mut [u8]) {
    let out = &mut out[..BLOCK_BYTES + 16];
    let (low, high) = lanes.split();
    let quarters = [low.split().0, low.split().1, high.split().0, high.split().1];
    for (eighth, own) in kept.to_le_bytes().into_iter().enumerate() {
        let packing = u8x16::from_slice(simd, &PACKINGS[eighth % 2][8 * usize::from(own)..][..16]);
        let packed = quarters[eighth / 2].swizzle_dyn_within_blocks(packing);
        let before = kept.unbounded_shl(64 - 8 * eighth as u32).count_ones() as usize;
        packed.store_slice(&mut out[before..][..16]);
    }
}

/// The place of the set bit that has `index` others below it.
#[inline(always)]
fn nth_bit(bits: u64, index: usize) -> usize {
    // In a cell the last number of the case is the last of all.
    if bits.count_ones() as usize == index + 1 {
        return 63 - bits.leading_zeros() as usize;
    }
    let mut place = 0;
    for width in [32, 16, 8, 4, 2, 1] {
        let below = (bits & ((1 << (place + width)) - 1)).count_ones() as usize;
        place += std::hint::select_unpredictable(below <= index, width, 0);
    }
    place
}

const BLOCK_BYTES: usize = 64;

/// The bytes of a block and the one after them, since a number or a space may take two.
type VectorBytes = [u8; BLOCK_BYTES + 1];

/// How a text writes its white space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spacing {
    /// As itself.
    Literal,
    /// Also as `\n`, `\r` and `\t`, as a cell or a JSON string may.
    MaybeEscaped,
}

/// What each byte of a block is. Bit `i` of each stands for byte `i` of a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Masks {
    digits: u64,
    /// Line ends count among these.
    spaces: u64,
    line_ends: u64,
    /// The first bytes of the spaces that take two. Their second bytes are in no mask.
    wide_spaces: u64,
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
fn look_up<S: Simd>(simd: S, table: [u8; 16], lanes: u8x64<S>) -> u8x64<S> {
    u8x64::block_splat(u8x16::load_array(simd, table)).swizzle_dyn_within_blocks(lanes)
}

impl Masks {
    /// The masks of the digits, and of the spaces that take one byte.
    #[inline(always)]
    fn of<S: Simd>(simd: S, block: &VectorBytes) -> Self {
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
    fn may_start_wide_space(byte: u8) -> bool {
        byte == b'\\' || byte == NO_BREAK_SPACE[0]
    }

    /// Adds the no-break spaces and the escapes, which few texts have.
    #[inline(always)]
    fn add_wide_spaces<S: Simd>(&mut self, simd: S, block: &VectorBytes, spacing: Spacing) {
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
