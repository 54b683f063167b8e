//! Rules as Boolean circuits, on a whole register of cells at once.
//!
//! A cell's 3 × 3 block is summed in two stages: each row's three cells, and then three rows. A row's
//! sum serves three cells. Of a cell's three rows, two come first as a pair, and the gates that read only
//! the pair are the same for the cell above or below, so the compiler computes them once for both.

use crate::Rule;
use crate::vector::Bits;

/// The count of three cells, in two bits whose meaning is the circuit's own.
#[derive(Clone, Copy)]
pub struct Sum<V>(pub V, pub V);

/// The sums of a cell's three rows, in any order but with its own among the first two.
pub type Block<V> = [Sum<V>; 3];

pub trait Circuit<V: Bits> {
    #[inline(always)]
    fn live_sum(left: V, centre: V, right: V) -> Sum<V> {
        add(left, centre, right)
    }

    #[inline(always)]
    fn blue_sum(left: V, centre: V, right: V) -> Sum<V> {
        add(left, centre, right)
    }

    /// The cells that are live at the next step.
    fn live(&self, block: Block<V>, live: V) -> V;

    /// Whether most of a newborn's parents are blue. It may be anything for other cells.
    fn mostly_blue(&self, live: Block<V>, blue: Block<V>) -> V;

    /// The cells that are blue at the next step, given those that will be live.
    #[inline(always)]
    fn blue(&self, live_block: Block<V>, blue_block: Block<V>, live: V, blue: V, next_live: V) -> V {
        next_live & (blue | self.mostly_blue(live_block, blue_block).and_not(live))
    }
}

/// A full adder: the ones and the twos.
#[inline(always)]
fn add<V: Bits>(a: V, b: V, c: V) -> Sum<V> {
    if V::HAS_TERNARY {
        // A three-input gate overwrites an input, so two of them would need a copy, and run slower than these three.
        let differ = a ^ b;
        Sum(differ ^ c, differ.select(c, a))
    } else {
        Sum(a ^ b ^ c, (a & b) | ((a ^ b) & c))
    }
}

/// The same in two three-input gates, which need no copy where `spent` and one other input are not read again.
#[inline(always)]
pub fn add_spending<V: Bits>(spent: V, b: V, c: V) -> Sum<V> {
    let ones = V::ternary::<0x96>(spent, b, c);
    Sum(ones, V::ternary::<0x8E>(ones, b, c))
}

/// B3/S23. Its circuits were found by search, and the tests check them on every block.
pub struct Life;

impl<V: Bits> Circuit<V> for Life {
    #[inline(always)]
    fn blue_sum(left: V, centre: V, right: V) -> Sum<V> {
        if V::HAS_TERNARY {
            return add(left, centre, right);
        }
        // "Odd" and "not all equal" take one gate less than a full adder.
        Sum(left ^ centre ^ right, (left ^ centre) | (centre ^ right))
    }

    /// The block holds 3, or it holds 4 and the cell is live.
    #[inline(always)]
    fn live(&self, [a, b, c]: Block<V>, live: V) -> V {
        if V::HAS_TERNARY {
            let (first, second) = (V::ternary::<0xB2>(a.1, b.0, b.1), V::ternary::<0xE8>(a.1, b.0, b.1));
            let (third, odd) = (V::ternary::<0x42>(a.0, b.0, first), a.0 ^ b.0 ^ c.0);
            let in_range = V::ternary::<0x16>(second, c.1, V::ternary::<0xB8>(first, third, odd));
            return V::ternary::<0xA8>(live, odd, in_range);
        }
        let (pair_ones, pair_twos) = (a.0 ^ b.0, a.1 ^ b.1);
        let (odd, odd_twos) = (pair_ones ^ c.0, pair_twos ^ c.1);
        let one_or_two = pair_ones | (a.0 ^ c.0);
        let in_range = (a.1 & b.1) ^ ((a.0 ^ pair_twos) | odd_twos);
        (odd | live).and_not(odd_twos ^ one_or_two) & in_range
    }

    /// A newborn has three parents, so this is whether two or more are blue.
    #[inline(always)]
    fn mostly_blue(&self, _: Block<V>, [a, b, c]: Block<V>) -> V {
        if V::HAS_TERNARY {
            return V::ternary::<0xFE>(a.1, b.1, c.1) | V::ternary::<0xE8>(a.0, b.0, c.0);
        }
        let either_odd = a.0 | b.0;
        (a.1 ^ b.1 ^ either_odd) | (c.1 ^ c.0.and_not(either_odd))
    }
}

/// Any Life-like rule. One that is near Life takes Life's circuit, and flips the cells at which it differs.
///
/// The branches go the same way throughout a run, so a rule pays only for what it needs.
pub struct Fitted<V> {
    /// For each digit that differs from Life, the opposite of its cell's state and of the four bits of its count.
    flips: [[V; 5]; MOST_FLIPS],
    digits: usize,
    /// For other rules: for each count, the next state of a dead cell and of a live one, in every bit.
    table: [[V; 2]; 10],
    /// Whether every newborn has three parents.
    has_three_parents: bool,
}

/// More would cost more than the table does.
const MOST_FLIPS: usize = 2;

impl<V: Bits> Fitted<V> {
    #[inline(always)]
    pub fn new(rule: Rule) -> Self {
        let next = |rule: Rule, count: u32, is_live: bool| match is_live {
            true => count > 0 && rule.survives(count - 1),
            false => rule.is_born(count),
        };
        let has_three_parents = (0..=8).all(|count| count == 3 || !rule.is_born(count));
        let zero = V::splat(0);
        let mut fitted =
            Fitted { flips: [[zero; 5]; MOST_FLIPS], digits: 0, table: [[zero; 2]; 10], has_three_parents };
        for case in 0..20 {
            let (count, is_live) = (case / 2, case % 2 == 1);
            fitted.table[count as usize][usize::from(is_live)] = zero.is(!next(rule, count, is_live));
            if next(rule, count, is_live) != next(Rule::LIFE, count, is_live) {
                for (bit, opposite) in fitted.flips[fitted.digits % MOST_FLIPS].iter_mut().enumerate() {
                    *opposite = zero.is(case >> bit & 1 == 1);
                }
                fitted.digits += 1;
            }
        }
        fitted
    }

    /// The next state if the count is `even` or the one above it.
    #[inline(always)]
    fn look_up(&self, even: usize, odd: V, live: V) -> V {
        let (low, high) = (self.table[even], self.table[even + 1]);
        odd.select(live.select(high[1], high[0]), live.select(low[1], low[0]))
    }
}

/// The four bits of a block's count, lowest first.
#[inline(always)]
fn count<V: Bits>([a, b, c]: Block<V>) -> [V; 4] {
    let (ones, twos) = (add(a.0, b.0, c.0), add(a.1, b.1, c.1));
    let carry = ones.1 & twos.0;
    [ones.0, ones.1 ^ twos.0, twos.1 ^ carry, twos.1 & carry]
}

impl<V: Bits> Circuit<V> for Fitted<V> {
    #[inline(always)]
    fn live(&self, block: Block<V>, live: V) -> V {
        let [odd, two, four, eight] = count(block);
        if self.digits > MOST_FLIPS {
            let below_4 = two.select(self.look_up(2, odd, live), self.look_up(0, odd, live));
            let below_8 = two.select(self.look_up(6, odd, live), self.look_up(4, odd, live));
            return eight.select(self.look_up(8, odd, live), four.select(below_8, below_4));
        }
        // Life: the block holds 3, or it holds 4 and the cell is live.
        let mut next = (two ^ four).and_not(two ^ odd) & (live | odd);
        for not in &self.flips[..self.digits] {
            next = next ^ ((live ^ not[0]) & (odd ^ not[1]) & (two ^ not[2]) & (four ^ not[3]) & (eight ^ not[4]));
        }
        next
    }

    #[inline(always)]
    fn mostly_blue(&self, live: Block<V>, blue @ [a, b, c]: Block<V>) -> V {
        if self.has_three_parents {
            return a.1 | b.1 | c.1 | add(a.0, b.0, c.0).1;
        }
        // Whether the blue count exceeds half of the live count, which is odd and at most 7.
        let ([_, half_one, half_two, _], [one, two, four, _]) = (count(live), count(blue));
        four | (two ^ half_two).select(two, one.and_not(half_one))
    }
}
