//! The rectangle of bits behind both a ladder and a grid.

/// Bit `c` of row `r`, both from 0. Sizes are checked by the owner and fit 16 bits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bits {
    width: u16,
    height: u16,
    rows: BitRows,
}

/// Up to 16 × 32 bits. Rows and bits past the size are zero.
pub(crate) type Compact = [u16; 32];

#[inline]
fn is_compact(width: usize, height: usize) -> bool {
    width <= 16 && height <= 32
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum BitRows {
    /// Always used where it fits: such a case costs no allocation and fills two vector registers.
    Compact(Compact),
    /// Whole words for each row.
    Wide(Vec<u64>),
}

impl Bits {
    pub(crate) fn new(width: usize, height: usize) -> Self {
        let rows = if is_compact(width, height) {
            BitRows::Compact([0; 32])
        } else {
            BitRows::Wide(vec![0; width.div_ceil(64) * height])
        };
        Self { width: width as u16, height: height as u16, rows }
    }

    /// `None` if the size is not compact, or a bit is set past `height` or outside `allowed`.
    #[inline(always)]
    pub(crate) fn from_compact(
        width: usize,
        height: usize,
        rows: &Compact,
        allowed: u16,
    ) -> Option<Self> {
        if !is_compact(width, height) || has_stray_bit(rows, height, allowed) {
            return None;
        }
        Some(Self { width: width as u16, height: height as u16, rows: BitRows::Compact(*rows) })
    }

    /// One word for each row, for a `width` of at most 64. `None` if a bit is outside `allowed`.
    #[inline]
    pub(crate) fn from_words(width: usize, words: &[u64], allowed: u64) -> Option<Self> {
        let used = words.iter().fold(0, |used, word| used | word);
        if used & !allowed != 0 {
            return None;
        }
        let rows = if is_compact(width, words.len()) {
            let mut rows = [0; 32];
            for (row, &word) in rows.iter_mut().zip(words) {
                *row = word as u16;
            }
            BitRows::Compact(rows)
        } else {
            BitRows::Wide(words.to_vec())
        };
        Some(Self { width: width as u16, height: words.len() as u16, rows })
    }

    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.width.into()
    }

    #[inline]
    pub(crate) fn height(&self) -> usize {
        self.height.into()
    }

    #[inline]
    pub(crate) fn compact(&self) -> Option<&Compact> {
        match &self.rows {
            BitRows::Compact(rows) => Some(rows),
            BitRows::Wide(_) => None,
        }
    }

    /// The 64 bits of `row` that start at bit `64 * word`.
    #[inline]
    pub(crate) fn word(&self, row: usize, word: usize) -> u64 {
        match &self.rows {
            BitRows::Compact(rows) => rows[row].into(),
            BitRows::Wide(words) => words[row * self.width().div_ceil(64) + word],
        }
    }

    /// Calls `visit(row, bits)` for up to `ROWS` rows of at most 64 bits. Rows past the height
    /// may be visited too, as empty ones, which gives a compact rectangle a loop of fixed length.
    #[inline(always)]
    pub(crate) fn for_each_word<const ROWS: usize>(&self, mut visit: impl FnMut(usize, u64)) {
        match &self.rows {
            BitRows::Compact(rows) => {
                for (row, &bits) in rows.iter().enumerate().take(ROWS) {
                    visit(row, bits.into());
                }
            }
            BitRows::Wide(words) => {
                for (row, &bits) in words.iter().enumerate().take(ROWS) {
                    visit(row, bits);
                }
            }
        }
    }

    #[inline]
    pub(crate) fn get(&self, row: usize, column: usize) -> bool {
        self.word(row, column / 64) >> (column % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn flip(&mut self, row: usize, column: usize) {
        let stride = self.width().div_ceil(64);
        match &mut self.rows {
            BitRows::Compact(rows) => rows[row] ^= 1 << column,
            BitRows::Wide(words) => words[row * stride + column / 64] ^= 1 << (column % 64),
        }
    }
}

// These two tests take all 32 rows whatever the height, and so are a few vector operations each.
// Inlined beside the copy of the rows, they would be compiled to handle the rows one by one.

#[inline(never)]
fn has_stray_bit(rows: &Compact, height: usize, allowed: u16) -> bool {
    const PAST_THE_LAST: [[u16; 32]; 2] = [[0; 32], [u16::MAX; 32]];
    let past_height = &PAST_THE_LAST.as_flattened()[32 - height..][..32];
    rows.iter().zip(past_height).fold(0, |stray, (bits, past)| stray | bits & (past | !allowed))
        != 0
}

/// Whether two bits of a row stand side by side.
#[inline(never)]
pub(crate) fn has_neighbours(rows: &Compact) -> bool {
    rows.iter().fold(0, |neighbours, bits| neighbours | bits & bits >> 1) != 0
}

/// The places of the set bits, lowest first.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// A word with its lowest `count` bits set, for `count` up to 64.
#[inline]
pub(crate) fn low_bits(count: usize) -> u64 {
    ((1u128 << count) - 1) as u64
}
