// One workgroup plays one game, with its whole board in shared memory. `THREADS`, `WORDS` and `LIFE` are put before this.
//
// A row is `across` words, and bit b of word j is the cell x = 32 j + b. The last word's spare bits stay 0. Each word
// is a pair: .x says which cells live, and .y which of them are blue. A thread steps a strip that is one word wide,
// from the top down, and keeps the sums of the last two rows in registers:
//
//     word:   0    1    2
//           | t0 | t1 | t2 |   rows 0 to tall - 1
//           | t3 | t4 | t5 |   rows tall to 2 tall - 1, and so on
//
// The board is there twice, and a step goes from one copy to the other. So what a step overwrites is the board of two
// steps before, and comparing with it finds a settled game.

// `Record` in piece.rs.
struct Game {
    sides: u32,
    steps: u32,
    rule_and_slice: u32,
    output: u32,
    red: u32,
    red_place: u32,
    blue: u32,
    blue_place: u32,
    serial: u32,
}

@group(0) @binding(0) var<storage, read> games: array<Game>;
@group(0) @binding(1) var<storage, read> shapes: array<u32>;
@group(0) @binding(2) var<storage, read_write> outputs: array<u32>;

// Asking whether a game has settled takes a second barrier, so it is done only this often.
const STEPS_IN_A_BLOCK = 8u;
// As in piece.rs.
const RESULT_WORDS = 5u;

var<workgroup> cells: array<vec2<u32>, 2u * WORDS>;
var<workgroup> last_change: atomic<u32>;
var<workgroup> live_count: atomic<u32>;
var<workgroup> blue_count: atomic<u32>;

// A thread's share of the board. `west` and `east` are the words beside its own, round the torus.
struct Strip {
    across: u32,
    area: u32,
    first: u32,
    end: u32,
    column: u32,
    west: u32,
    east: u32,
    west_top: u32,
    top: u32,
    mask: u32,
}

// A number from 0 to 3 for each cell, in both planes.
struct Sum {
    ones: vec2<u32>,
    twos: vec2<u32>,
}

fn add(a: vec2<u32>, b: vec2<u32>, c: vec2<u32>) -> Sum {
    let odd = a ^ b;
    return Sum(odd ^ c, (a & b) | (odd & c));
}

// Each cell with those to its left and right. `row` is the index of the row's first word.
fn row_sum(strip: Strip, row: u32, own: vec2<u32>) -> Sum {
    let west = (own << vec2(1u)) | (cells[row + strip.west] >> vec2(strip.west_top));
    let east = (own >> vec2(1u)) | (cells[row + strip.east] << vec2(strip.top));
    return add(west, own, east);
}

// Both rules count the nine cells of a block, the middle one included.
fn life(own: vec2<u32>, a: Sum, b: Sum, c: Sum) -> vec2<u32> {
    let ones = add(a.ones, b.ones, c.ones);
    let twos = add(a.twos, b.twos, c.twos);
    let two = ones.twos.x ^ twos.ones.x;
    let is_three = ones.ones.x & two & ~twos.twos.x;
    let is_four = ~(ones.ones.x | two) & (twos.twos.x ^ ones.twos.x);
    // A newborn has three parents, so two blue ones are most.
    return vec2(is_three | (own.x & is_four), a.twos.y | b.twos.y | c.twos.y | ones.twos.y);
}

fn pick(chooser: u32, if_set: u32, if_clear: u32) -> u32 {
    return (chooser & if_set) | (~chooser & if_clear);
}

// The cells whose count n has bit n set in `counts`. Counts stop at 9.
fn among(counts: u32, n: vec4<u32>) -> u32 {
    let low = vec4(0u) - ((vec4(counts) >> vec4(0u, 1u, 2u, 3u)) & vec4(1u));
    let high = vec4(0u) - ((vec4(counts) >> vec4(4u, 5u, 6u, 7u)) & vec4(1u));
    let top = vec2(0u) - ((vec2(counts) >> vec2(8u, 9u)) & vec2(1u));
    let below_four = pick(n.y, pick(n.x, low.w, low.z), pick(n.x, low.y, low.x));
    let below_eight = pick(n.y, pick(n.x, high.w, high.z), pick(n.x, high.y, high.x));
    return pick(n.w, pick(n.x, top.y, top.x), pick(n.z, below_eight, below_four));
}

fn any_rule(rule: u32, own: vec2<u32>, a: Sum, b: Sum, c: Sum) -> vec2<u32> {
    let ones = add(a.ones, b.ones, c.ones);
    let twos = add(a.twos, b.twos, c.twos);
    let carry = ones.twos & twos.ones;
    let two = ones.twos ^ twos.ones;
    let four = carry ^ twos.twos;
    let eight = carry & twos.twos;
    let n = vec4(ones.ones.x, two.x, four.x, eight.x);
    let lives = pick(own.x, among(((rule >> 9u) & 0x1FFu) << 1u, n), among(rule & 0x1FFu, n));
    // The parents are odd in number, so most are blue if the blue ones outnumber half of them, rounded down.
    var more = ones.ones.y & ~n.y;
    more = pick(two.y ^ n.z, two.y, more);
    more = pick(four.y ^ n.w, four.y, more);
    return vec2(lives, more | eight.y);
}

// Steps a strip from the copy at `source` to the other, and returns the bits that differ from what was there.
fn step_strip(strip: Strip, rule: u32, source: u32) -> u32 {
    let before = source + select(strip.first, strip.area, strip.first == 0u) - strip.across;
    var above = row_sum(strip, before, cells[before + strip.column]);
    var own = cells[source + strip.first + strip.column];
    var level = row_sum(strip, source + strip.first, own);
    var changed = vec2(0u);
    for (var row = strip.first; row < strip.end; row += strip.across) {
        let after = source + select(row + strip.across, 0u, row + strip.across == strip.area);
        let next = cells[after + strip.column];
        let below = row_sum(strip, after, next);
        var fate: vec2<u32>;
        if LIFE {
            fate = life(own, above, level, below);
        } else {
            fate = any_rule(rule, own, above, level, below);
        }
        let live = fate.x & strip.mask;
        let word = vec2(live, live & (own.y | (~own.x & fate.y)));
        let at = WORDS - source + row + strip.column;
        changed |= word ^ cells[at];
        cells[at] = word;
        above = level;
        level = below;
        own = next;
    }
    return changed.x | changed.y;
}

// The cells that a placed shape has in one word of the board. A shape is its sides, and then rows like the board's.
fn shape_word(shape: u32, place: u32, left: u32, y: u32) -> u32 {
    let sides = vec2(shapes[shape] & 0xFFFFu, shapes[shape] >> 16u);
    let corner = vec2(place & 0x3FFFu, (place >> 14u) & 0x3FFFu);
    let turn = place >> 28u;
    let is_swapped = (turn & 4u) != 0u;
    let size = select(sides, sides.yx, is_swapped);
    var word = 0u;
    if y >= corner.y && y < corner.y + size.y {
        for (var x = max(left, corner.x); x < min(left + 32u, corner.x + size.x); x++) {
            let turned = vec2(x, y) - corner;
            let mirrored = select(turned, turned.yx, is_swapped);
            let cell = select(mirrored, sides - 1u - mirrored, (vec2(turn) & vec2(1u, 2u)) != vec2(0u));
            let bits = shapes[shape + 1u + cell.y * ((sides.x + 31u) / 32u) + cell.x / 32u];
            word |= ((bits >> (cell.x % 32u)) & 1u) << (x - left);
        }
    }
    return word;
}

@compute @workgroup_size(THREADS)
fn play(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let game = games[group.x];
    let width = game.sides & 0xFFFFu;
    let height = game.sides >> 16u;
    let across = (width + 31u) / 32u;
    let strips = THREADS / across;
    let tall = (height + strips - 1u) / strips;
    let column = thread % across;
    let first_row = min(thread / across * tall, height);
    let last_top = (width - 1u) % 32u;
    let top = select(31u, last_top, column == across - 1u);
    let strip = Strip(
        across,
        across * height,
        across * first_row,
        across * min(first_row + tall, height),
        column,
        (column + across - 1u) % across,
        (column + 1u) % across,
        select(31u, last_top, column == 0u),
        top,
        0xFFFFFFFFu >> (31u - top),
    );

    for (var row = strip.first; row < strip.end; row += across) {
        let blue = shape_word(game.blue, game.blue_place, 32u * column, row / across);
        cells[row + column] = vec2(blue | shape_word(game.red, game.red_place, 32u * column, row / across), blue);
    }
    if thread == 0u {
        atomicStore(&last_change, 0u);
        atomicStore(&live_count, 0u);
        atomicStore(&blue_count, 0u);
    }
    workgroupBarrier();

    let slice = min(game.steps, game.rule_and_slice >> 18u);
    var step = 0u;
    var played = 0u;
    while step < slice {
        var changed = 0u;
        if strip.first < strip.end {
            changed = step_strip(strip, game.rule_and_slice, step % 2u * WORDS);
        }
        step++;
        played++;
        if step % STEPS_IN_A_BLOCK != 0u {
            workgroupBarrier();
        } else {
            if changed != 0u {
                atomicStore(&last_change, step);
            }
            if workgroupUniformLoad(&last_change) != step {
                // The two copies now take turns for ever.
                step = game.steps;
            }
        }
    }

    // A game that is not over leaves its board as two shapes, from which a later dispatch goes on.
    var counts = vec2(0u);
    for (var row = strip.first; row < strip.end; row += across) {
        let word = cells[step % 2u * WORDS + row + column];
        counts += countOneBits(word);
        if step < game.steps {
            outputs[game.output + RESULT_WORDS + row + column] = word.x ^ word.y;
            outputs[game.output + RESULT_WORDS + strip.area + row + column] = word.y;
        }
    }
    atomicAdd(&live_count, counts.x);
    atomicAdd(&blue_count, counts.y);
    workgroupBarrier();
    if thread == 0u {
        let blue = atomicLoad(&blue_count);
        outputs[game.output] = atomicLoad(&live_count) - blue;
        outputs[game.output + 1u] = blue;
        outputs[game.output + 2u] = step;
        outputs[game.output + 3u] = played;
        outputs[game.output + 4u] = game.serial;
    }
}
