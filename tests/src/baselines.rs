//! The speed baselines: for each problem, the fastest conventional method. No dependencies.
//! They are for timing only. The two float methods lose digits, so they are no oracles.

/// Soup Servings by the bottom-up table, without the usual "return 1" cut-off.
pub fn soup_table(millilitres: u64) -> f64 {
    let units = millilitres.div_ceil(25) as usize;
    // Rows and columns 0..=3 stand for an empty pot, which spares the inner loop any branch.
    let side = units + 4;
    let mut table = vec![0.0; side * side];
    for row in table.chunks_exact_mut(side).take(4) {
        row[..4].fill(0.5);
        row[4..].fill(1.0);
    }
    for a in 4..side {
        let (done, row) = table.split_at_mut(a * side);
        let from =
            |less_a: usize, less_b: usize| &done[(a - less_a) * side + 4 - less_b..][..units];
        let (p, q, r, s) = (from(4, 0), from(3, 1), from(2, 2), from(1, 3));
        for (b, cell) in row[4..][..units].iter_mut().enumerate() {
            *cell = 0.25 * (p[b] + q[b] + r[b] + s[b]);
        }
    }
    table[side * side - 1]
}

/// Soup Servings as people write a new game: recursion, with a hash map of the states already seen.
pub fn soup_memo(millilitres: u64) -> f64 {
    fn score(a: i32, b: i32, seen: &mut std::collections::HashMap<(i32, i32), f64>) -> f64 {
        match (a <= 0, b <= 0) {
            (true, true) => return 0.5,
            (true, false) => return 1.0,
            (false, true) => return 0.0,
            (false, false) => {}
        }
        if let Some(&known) = seen.get(&(a, b)) {
            return known;
        }
        let mean = (1..=4)
            .map(|step| score(a - step, b - 4 + step, seen))
            .sum::<f64>()
            / 4.0;
        seen.insert((a, b), mean);
        mean
    }
    let units = millilitres.div_ceil(25) as i32;
    score(units, units, &mut Default::default())
}

/// New 21 Game by the sliding window, folded into one multiply-add a step.
pub fn new21_window(n: u64, k: u64, max_pts: u64) -> f64 {
    let (n, k, width) = (n as usize, k as usize, max_pts as usize);
    if k == 0 || n + 1 >= k + width {
        return 1.0;
    }
    if n < k {
        return 0.0;
    }
    let share = 1.0 / width as f64;
    let mut wins = vec![0.0; k + width];
    wins[k..=n].fill(1.0);
    let mut chance = (n - k + 1) as f64 * share;
    wins[k - 1] = chance;
    for total in (0..k - 1).rev() {
        chance = chance * (1.0 + share) - wins[total + width + 1] * share;
        wins[total] = chance;
    }
    chance
}

/// One best pick of an even number of dice, fewer than 64. Bit i of `mask` is set where die i is mine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Best {
    /// The pick.
    pub mask: u64,
    /// The rolls that it wins.
    pub wins: u128,
    /// The rolls that it draws.
    pub draws: u128,
}

/// The usual accepted solution: for every pick, enumerate both sides' sums, sort, two pointers.
pub fn dice_sorted_sums(dice: &[Vec<i64>]) -> Best {
    fn sums(dice: &[&Vec<i64>], sum: i64, out: &mut Vec<i64>) {
        match dice.split_first() {
            None => out.push(sum),
            Some((die, rest)) => die.iter().for_each(|face| sums(rest, sum + face, out)),
        }
    }
    let n = dice.len();
    let (mut mine, mut theirs) = (Vec::new(), Vec::new());
    let mut best = Best::default();
    for mask in (0..1u64 << n).filter(|m| m.count_ones() as usize == n / 2) {
        for (bit, out) in [(1, &mut mine), (0, &mut theirs)] {
            let side: Vec<_> = (0..n)
                .filter(|i| mask >> i & 1 == bit)
                .map(|i| &dice[i])
                .collect();
            out.clear();
            sums(&side, 0, out);
            out.sort_unstable();
        }
        let (mut below, mut wins) = (0, 0u128);
        for &a in &mine {
            while below < theirs.len() && theirs[below] < a {
                below += 1;
            }
            wins += below as u128;
        }
        if best.mask == 0 || wins > best.wins {
            let (mut up_to, mut not_lost) = (0, 0u128);
            for &a in &mine {
                while up_to < theirs.len() && theirs[up_to] <= a {
                    up_to += 1;
                }
                not_lost += up_to as u128;
            }
            best = Best {
                mask,
                wins,
                draws: not_lost - wins,
            };
        }
    }
    best
}

/// A histogram cell: the narrowest integer that holds one side's outcome count.
trait Cell: Copy + Default + std::ops::Add<Output = Self> {
    fn from_count(count: u128) -> Self;
    fn dot(a: &[Self], b: &[Self]) -> u128;
    fn sum(a: &[Self]) -> u128;
}

macro_rules! cell {
    ($narrow:ty, $wide:ty) => {
        impl Cell for $narrow {
            fn from_count(count: u128) -> Self {
                count as Self
            }
            #[inline]
            fn dot(a: &[Self], b: &[Self]) -> u128 {
                a.iter()
                    .zip(b)
                    .map(|(&x, &y)| x as $wide * y as $wide)
                    .sum::<$wide>() as u128
            }
            #[inline]
            fn sum(a: &[Self]) -> u128 {
                a.iter().copied().sum::<Self>() as u128
            }
        }
    };
}
cell!(i16, i32);
cell!(u32, u64);
cell!(u64, u128);

/// Lengths are rounded up to this, so the vectorised loops have no scalar remainder.
const LANES: usize = 16;

/// `dst[x] = sum over shifts of src[pad + x - shift]`, six faces per pass.
#[inline]
fn convolve<T: Cell>(src: &[T], pad: usize, shifts: &[usize], dst: &mut [T]) {
    let len = dst.len();
    let row = |shift: usize| &src[pad - shift..][..len];
    let mut rest = shifts;
    if let [a, b, c, d, e, f, tail @ ..] = shifts {
        let (a, b, c, d, e, f) = (row(*a), row(*b), row(*c), row(*d), row(*e), row(*f));
        for x in 0..len {
            dst[x] = a[x] + b[x] + c[x] + d[x] + e[x] + f[x];
        }
        rest = tail;
    } else {
        dst.fill(T::default());
    }
    for &shift in rest {
        for (out, &v) in dst.iter_mut().zip(row(shift)) {
            *out = *out + v;
        }
    }
}

/// `sum over x of hist[x] * cdf[x + shift]`; the cdf is 0 before its start and `total` after its end.
#[inline]
fn weigh<T: Cell>(hist: &[T], cdf: &[T], shift: i64, total: u128) -> u128 {
    let from = (-shift).clamp(0, hist.len() as i64) as usize;
    let to = (cdf.len() as i64 - shift).clamp(from as i64, hist.len() as i64) as usize;
    let overlap = if from < to {
        T::dot(&hist[from..to], &cdf[(from as i64 + shift) as usize..])
    } else {
        0
    };
    overlap + T::sum(&hist[to..]) * total
}

/// The strongest exhaustive method known to us: dense histograms convolved along a search that
/// shares prefixes, each complementary pair once.
/// The opponent is carried as a cumulative histogram, so a leaf is two dot products.
/// Needs a small face range, and one side's outcome count below 2^64.
pub fn dice_histograms(dice: &[Vec<i64>]) -> Best {
    let mut sizes: Vec<u128> = dice.iter().map(|d| d.len() as u128).collect();
    sizes.sort_unstable();
    match sizes[dice.len() / 2..].iter().product::<u128>() {
        0..=0x7fff => histograms_with::<i16>(dice),
        0x8000..=0xffff_ffff => histograms_with::<u32>(dice),
        _ => histograms_with::<u64>(dice),
    }
}

fn histograms_with<T: Cell>(dice: &[Vec<i64>]) -> Best {
    #[derive(Clone, Copy)]
    struct Side {
        dice: usize,
        min: i64,
        len: usize,
        total: u128,
    }
    struct Search<T> {
        mins: Vec<i64>,
        shifts: Vec<Vec<usize>>,
        pad: usize,
        /// `rows[0][d]` is my histogram after d dice; `rows[1][d]` is their cumulative one.
        rows: [Vec<Vec<T>>; 2],
        best: Best,
    }
    impl<T: Cell> Search<T> {
        fn add(&mut self, who: usize, side: Side, die: usize) -> Side {
            let shifts = &self.shifts[die];
            let len = side.len + shifts[shifts.len() - 1];
            let total = side.total * shifts.len() as u128;
            let (done, next) = self.rows[who].split_at_mut(side.dice + 1);
            let (body, tail) = next[0][self.pad..].split_at_mut(len.next_multiple_of(LANES));
            convolve(&done[side.dice], self.pad, shifts, body);
            if side.dice + 1 < self.mins.len() / 2 {
                tail[..self.pad + LANES].fill(T::from_count(total * who as u128));
            }
            Side {
                dice: side.dice + 1,
                min: side.min + self.mins[die],
                len,
                total,
            }
        }
        fn visit(&mut self, mask: u64, mine: Side, theirs: Side) {
            let (n, die) = (self.mins.len(), mine.dice + theirs.dice);
            if die == n {
                let hist = &self.rows[0][n / 2][self.pad..][..mine.len.next_multiple_of(LANES)];
                let cdf = &self.rows[1][n / 2][self.pad..][..theirs.len];
                let wins = weigh(hist, cdf, mine.min - theirs.min - 1, theirs.total);
                let not_lost = weigh(hist, cdf, mine.min - theirs.min, theirs.total);
                let losses = mine.total * theirs.total - not_lost;
                for (mask, won) in [(mask, wins), (!mask & ((1 << n) - 1), losses)] {
                    if self.best.mask == 0 || won > self.best.wins {
                        self.best = Best {
                            mask,
                            wins: won,
                            draws: not_lost - wins,
                        };
                    }
                }
                return;
            }
            if mine.dice < n / 2 {
                let next = self.add(0, mine, die);
                self.visit(mask | 1 << die, next, theirs);
            }
            if theirs.dice < n / 2 && die > 0 {
                let next = self.add(1, theirs, die);
                self.visit(mask, mine, next);
            }
        }
    }
    let mins: Vec<i64> = dice.iter().map(|d| *d.iter().min().unwrap()).collect();
    let mut shifts: Vec<Vec<usize>> = dice
        .iter()
        .zip(&mins)
        .map(|(d, min)| d.iter().map(|f| (f - min) as usize).collect())
        .collect();
    shifts.iter_mut().for_each(|s| s.sort_unstable());
    let pad = shifts.iter().map(|s| s[s.len() - 1]).max().unwrap();
    let half = dice.len() / 2;
    let blank = vec![vec![T::default(); pad * (half + 2) + 3 * LANES]; half + 1];
    let mut rows = [blank.clone(), blank];
    rows[0][0][pad] = T::from_count(1);
    rows[1][0][pad..].fill(T::from_count(1));
    let mut search = Search {
        mins,
        shifts,
        pad,
        rows,
        best: Best::default(),
    };
    let empty = Side {
        dice: 0,
        min: 0,
        len: 1,
        total: 1,
    };
    search.visit(0, empty, empty);
    search.best
}

/// For 1..=3 dice against 1..=2, the chances that the attacker loses 0, 1 and 2 troops in a round of Risk.
pub fn risk_rounds() -> [[[f64; 3]; 2]; 3] {
    let mut rounds = [[[0.0; 3]; 2]; 3];
    for (attack, defend) in (1..=3usize).flat_map(|a| [(a, 1usize), (a, 2)]) {
        let rolls = 6usize.pow((attack + defend) as u32);
        for roll in 0..rolls {
            let mut faces: Vec<_> = (0..attack + defend)
                .map(|die| roll / 6usize.pow(die as u32) % 6)
                .collect();
            let (mine, theirs) = faces.split_at_mut(attack);
            mine.sort_unstable_by(|a, b| b.cmp(a));
            theirs.sort_unstable_by(|a, b| b.cmp(a));
            let lost = mine.iter().zip(&*theirs).filter(|(a, d)| a <= d).count();
            rounds[attack - 1][defend - 1][lost] += 1.0 / rolls as f64;
        }
    }
    rounds
}

/// The attacker's chance in Risk by the table of all pairs of armies, as public calculators fill it.
pub fn risk_table(attackers: usize, defenders: usize, rounds: &[[[f64; 3]; 2]; 3]) -> f64 {
    let side = defenders + 1;
    let mut wins = vec![0.0; (attackers + 1) * side];
    for a in 1..=attackers {
        wins[a * side] = 1.0;
        for d in 1..=defenders {
            let [none, one, two] = rounds[a.min(3) - 1][d.min(2) - 1];
            let at = |a: usize, d: usize| wins[a * side + d];
            wins[a * side + d] = if a.min(d) == 1 {
                none * at(a, d - 1) + one * at(a - 1, d)
            } else {
                none * at(a, d - 2) + one * at(a - 1, d - 1) + two * at(a - 2, d)
            };
        }
    }
    wins[wins.len() - 1]
}
